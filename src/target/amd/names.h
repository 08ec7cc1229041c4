/* Generations spell one instruction in several ways. The tables use GFX9's names. */
#pragma once

#include "target/amd/decoder.h"

void canonical_name(const char *mnemonic, Generation generation, char name[MAX_NAME]);
