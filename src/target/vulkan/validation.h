/* Listens to the Khronos validation layer. */
#pragma once

#include "target/target.h"

#include <volk.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

typedef struct {
    bool complained;
    Error complaint; /* the first since validation_verdict was last called */
} Validation;

VkDebugUtilsMessengerCreateInfoEXT validation_messenger(Validation *validation);

/* TARGET_UNABLE if the layer has complained, since a driver can't be blamed for what follows
 * invalid use. Otherwise `result`. A lost device stays lost. */
TargetResult validation_verdict(Validation *validation, TargetResult result, Error *error);
