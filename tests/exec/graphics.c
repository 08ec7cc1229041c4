/* An image and a draw. */
#include "checks.h"

static VkImageView describe_image(const VulkanSession *session, VkImage image,
                                  VkImageSubresourceRange all)
{
    VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = VK_FORMAT_R32_UINT,
                                  .subresourceRange = all};
    VkDescriptorImageInfo view = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VK(vkCreateImageView(session->device, &info, NULL, &view.imageView));
    VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, session->sets[0], 5, 0, 1,
        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,       &view};
    vkUpdateDescriptorSets(session->device, 1, &write, 0, NULL);
    return view.imageView;
}

void check_image(VulkanSession *session)
{
    VkDevice device = session->device;
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = VK_FORMAT_R32_UINT,
                              .extent = {1, 1, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .tiling = VK_IMAGE_TILING_LINEAR,
                              .usage = VK_IMAGE_USAGE_STORAGE_BIT};
    VkImageMemoryBarrier layout = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .dstAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                   .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkMemoryRequirements needs;
    VK(vkCreateImage(device, &info, NULL, &layout.image));
    vkGetImageMemoryRequirements(device, layout.image, &needs);
    VkDeviceMemory memory = allocate(session, needs, true);
    VK(vkBindImageMemory(device, layout.image, memory, 0));
    VkImageView view = describe_image(session, layout.image, layout.subresourceRange);

    VkCommandBuffer commands = begin(session);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL, 1, &layout);
    bind_shader(session, commands, "image.comp");
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, session->layout, 0, 1,
                            session->sets, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    finish(session, commands);

    void *pixel;
    VK(vkMapMemory(device, memory, 0, 4, 0, &pixel));
    EXPECT(*(uint32_t *)pixel == 7);
    vkDestroyImageView(device, view, NULL);
    vkDestroyImage(device, layout.image, NULL);
    vkFreeMemory(device, memory, NULL);
}

static VkPipeline make_vertex_pipeline(VulkanSession *session, VkRenderPass pass)
{
    VkPipelineShaderStageCreateInfo stage =
        make_stage(session, VK_SHADER_STAGE_VERTEX_BIT, "draw.vert");
    VkPipelineVertexInputStateCreateInfo inputs = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineRasterizationStateCreateInfo discard = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .rasterizerDiscardEnable = true,
        .lineWidth = 1};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = 1,
                                         .pStages = &stage,
                                         .pVertexInputState = &inputs,
                                         .pInputAssemblyState = &triangles,
                                         .pRasterizationState = &discard,
                                         .layout = session->layout,
                                         .renderPass = pass};
    VkPipeline *pipeline = &session->pipelines[session->pipeline_count++];
    VK(vkCreateGraphicsPipelines(session->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    vkDestroyShaderModule(session->device, stage.module, NULL);
    return *pipeline;
}

void check_draw(VulkanSession *session)
{
    VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderArea.extent = {1, 1}};
    VkRenderPassCreateInfo no_attachments = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                             .subpassCount = 1,
                                             .pSubpasses = &(VkSubpassDescription){0}};
    VK(vkCreateRenderPass(session->device, &no_attachments, NULL, &pass.renderPass));
    VkFramebufferCreateInfo frame = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                     .renderPass = pass.renderPass, .width = 1, .height = 1,
                                     .layers = 1};
    VK(vkCreateFramebuffer(session->device, &frame, NULL, &pass.framebuffer));
    MappedBuffer result = make_buffer(session, 16, false);

    VkCommandBuffer commands = begin(session);
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      make_vertex_pipeline(session, pass.renderPass));
    push(session, commands, &result.address, sizeof result.address);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
    finish(session, commands);

    EXPECT(result.words[0] == 7);
    vkDestroyFramebuffer(session->device, pass.framebuffer, NULL);
    vkDestroyRenderPass(session->device, pass.renderPass, NULL);
}
