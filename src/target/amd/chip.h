/* The chips and compilers on offer, and how RADV is made to stand for each. */
#pragma once

#include "target/amd/program.h"
#include "target/target.h"

typedef struct {
    const char *selector;
    bool llvm; /* otherwise ACO */
    Generation generation;
    const char *family; /* as RADV_FORCE_FAMILY takes it */
} Chip;

/* NULL, with the choices in the message, if there is no such target. */
const Chip *chip_find(const char *selector, Error *error);
/* A Vulkan target that only compiles. */
Target *chip_open_compiler(const Chip *chip, bool validate, Error *error);
