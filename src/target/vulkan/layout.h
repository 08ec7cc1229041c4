/* A pipeline layout, and descriptor sets that fit it. */
#pragma once

#include "target/vulkan/check.h"

/* `Layout layout = {device}` is empty. */
typedef struct {
    VkDevice device;
    BufferBinding bindings[MAX_BINDINGS];
    size_t binding_count;
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[MAX_DESCRIPTOR_SETS];
    VkDescriptorSet sets[MAX_DESCRIPTOR_SETS];
    VkDescriptorPool pool;
    VkPipelineLayout handle; /* null unless all the rest is complete */
} Layout;

/* Does nothing if the layout is for these bindings already. */
TargetResult layout_prepare(Layout *layout, const BufferBinding *bindings, size_t count,
                            Error *error);
/* Points the binding's descriptor, if it has one, at the start of the buffer. */
void layout_bind(const Layout *layout, Binding binding, VkBuffer buffer, size_t bytes);
void layout_free(Layout *layout);
