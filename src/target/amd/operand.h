/* The syntax of one operand. */
#pragma once

#include "target/amd/assembly.h"

/* Cuts up `token`, and keeps a pointer into it. Fails on a register that doesn't exist. */
bool operand_parse(char *token, Operand *operand);
