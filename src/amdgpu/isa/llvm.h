/* The few calls of LLVM's C interface that the disassembler makes. They are looked up at run time,
 * so that wavects needs neither LLVM's headers nor one particular version. */
#pragma once

#include "amdgpu/chip.h"
#include "base/error.h"

typedef struct {
    unsigned version;
    void *(*create)(const char *triple, const char *processor, const char *features, void *info,
                    int tag, void *operand_callback, void *symbol_callback);
    size_t (*instruction)(void *context, const void *bytes, uint64_t size, uint64_t address,
                          char *text, size_t room);
    void (*dispose)(void *context);
} Llvm;

/* The library that the driver has loaded, or else the system's newest. False if neither
 * knows the chip. */
bool llvm_load(const Chip *chip, Llvm *llvm, Error *error);
