/* How the names start of the cases that no axes describe. */
#pragma once

#define CONTEXT_PREFIX "context."
#define KERNEL_PREFIX "kernel."
#define PINNED_PREFIX "pinned."
#define SHADER_PREFIX "shader." /* the user's shaders */
