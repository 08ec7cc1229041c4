/* What the kernel tells a driver about itself and the chip. Each returns 0 or an errno. */
#pragma once

#include "amdgpu/chip.h"

#include <amdgpu_drm.h>

int query_version(struct drm_version *request);
int query_capability(struct drm_get_cap *request);
int query_chip(const Chip *chip, const struct drm_amdgpu_info *request);
