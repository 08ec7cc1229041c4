#include "target/vulkan/layout.h"

#include <string.h>

static VkDescriptorType descriptor_type(const BufferBinding *binding)
{
    return binding->access == ACCESS_UNIFORM ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                             : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static TargetResult create_set_layout(Layout *layout, uint32_t set, Error *error)
{
    VkDescriptorSetLayoutBinding slots[MAX_BINDINGS];
    uint32_t count = 0;
    for (size_t i = 0; i < layout->binding_count; i++) {
        const BufferBinding *binding = &layout->bindings[i];
        if (binding->access == ACCESS_ADDRESS || binding->set != set)
            continue;
        uint32_t slot = 0;
        while (slot < count && slots[slot].binding != binding->binding)
            slot++;
        if (slot == count)
            slots[count++] = (VkDescriptorSetLayoutBinding){
                binding->binding, descriptor_type(binding), 0, VK_SHADER_STAGE_COMPUTE_BIT};
        slots[slot].descriptorCount = MAX(slots[slot].descriptorCount, binding->element + 1);
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = slots,
    };
    VK_CHECK(vkCreateDescriptorSetLayout, layout->device, &info, NULL, &layout->set_layouts[set]);
    return TARGET_OK;
}

static TargetResult allocate_sets(Layout *layout, Error *error)
{
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_BINDINGS},
                                          {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MAX_BINDINGS}};
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = layout->set_count,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VK_CHECK(vkCreateDescriptorPool, layout->device, &pool, NULL, &layout->pool);
    VkDescriptorSetAllocateInfo sets = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = layout->pool,
        .descriptorSetCount = layout->set_count,
        .pSetLayouts = layout->set_layouts,
    };
    VK_CHECK(vkAllocateDescriptorSets, layout->device, &sets, layout->sets);
    return TARGET_OK;
}

TargetResult layout_prepare(Layout *layout, const BufferBinding *bindings, size_t count,
                            Error *error)
{
    if (layout->handle && layout->binding_count == count &&
        memcmp(layout->bindings, bindings, count * sizeof *bindings) == 0)
        return TARGET_OK;
    layout_free(layout);
    memcpy(layout->bindings, bindings, count * sizeof *bindings);
    layout->binding_count = count;
    layout->set_count = 1;
    for (size_t i = 0; i < count; i++)
        layout->set_count = MAX(layout->set_count, bindings[i].set + 1);
    for (uint32_t set = 0; set < layout->set_count; set++)
        TRY(create_set_layout(layout, set, error));
    TRY(allocate_sets(layout, error));
    VkPushConstantRange push = {.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = PUSH_BYTES};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = layout->set_count,
        .pSetLayouts = layout->set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &push,
    };
    VK_CHECK(vkCreatePipelineLayout, layout->device, &info, NULL, &layout->handle);
    return TARGET_OK;
}

void layout_bind(const Layout *layout, Binding binding, VkBuffer buffer, size_t bytes)
{
    const BufferBinding *place = &layout->bindings[binding];
    if (place->access == ACCESS_ADDRESS)
        return;
    VkDescriptorBufferInfo range = {buffer, 0, bytes};
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = layout->sets[place->set],
        .dstBinding = place->binding,
        .dstArrayElement = place->element,
        .descriptorCount = 1,
        .descriptorType = descriptor_type(place),
        .pBufferInfo = &range,
    };
    vkUpdateDescriptorSets(layout->device, 1, &write, 0, NULL);
}

void layout_free(Layout *layout)
{
    vkDestroyPipelineLayout(layout->device, layout->handle, NULL);
    vkDestroyDescriptorPool(layout->device, layout->pool, NULL);
    for (uint32_t set = 0; set < layout->set_count; set++)
        vkDestroyDescriptorSetLayout(layout->device, layout->set_layouts[set], NULL);
    *layout = (Layout){layout->device};
}
