/* Each does some work, and compares the outcome with what the host works out. */
#pragma once

#include "session.h"

void check_bindings(VulkanSession *session);
void check_addresses(VulkanSession *session);
void check_grids(VulkanSession *session);
void check_conditions(VulkanSession *session);
void check_transfers(VulkanSession *session);
void check_fences(VulkanSession *session);
void check_timelines(VulkanSession *session);
void check_events(VulkanSession *session);
void check_long_commands(VulkanSession *session);

void check_host_settings(VulkanSession *session);
void check_image(VulkanSession *session);
void check_draw(VulkanSession *session);
/* Only for AMD's devices. */
void check_cube_face(VulkanSession *session);
void check_swizzled_halves(VulkanSession *session);
/* Not valid Vulkan. */
void follow_null_address(VulkanSession *session);
