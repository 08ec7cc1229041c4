/* Generations spell one instruction in several ways. The tables use GFX9's names. */
#pragma once

#include "amdgpu/chip.h"

enum { MAX_NAME = 64 };

void canonical_name(const char *mnemonic, Generation generation, char name[MAX_NAME]);
