/* Puts an emulated GPU in place of the machine's own, for this process. It does so by defining
 * ioctl and libdrm's calls that find devices, which pass straight on while there is none. */
#pragma once

#include "amdgpu/kernel/gpu.h"

/* From here on it is the only DRM device, and calls to any other are refused. NULL ends that. */
void intercept_with(Gpu *gpu);
