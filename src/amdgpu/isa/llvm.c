#include "amdgpu/isa/llvm.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

enum { NEWEST_LLVM = 40 };

static int find_loaded(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    if (!strstr(library->dlpi_name, "/libLLVM-") && !strstr(library->dlpi_name, "/libLLVM.so"))
        return 0;
    *(const char **)path = library->dlpi_name;
    return 1;
}

static bool look_up(void *library, const char *name, void *function)
{
    void *found = dlsym(library, name);
    memcpy(function, &found, sizeof found);
    return found;
}

/* LLVM ends the process when it is asked for a chip that it doesn't know. It has told its version
 * since 16, and RADV has needed 15 for GFX11. */
static unsigned version_of(void *library)
{
    void (*get_version)(unsigned *major, unsigned *minor, unsigned *patch);
    unsigned major = 15;
    if (look_up(library, "LLVMGetVersion", (void *)&get_version))
        get_version(&major, NULL, NULL);
    return major;
}

static void *open_library(unsigned least_version)
{
    const char *loaded = NULL;
    dl_iterate_phdr(find_loaded, (void *)&loaded);
    void *library = loaded ? dlopen(loaded, RTLD_LAZY) : NULL;
    if (library && version_of(library) < least_version)
        library = NULL;
    for (unsigned version = NEWEST_LLVM; !library && version >= least_version; version--) {
        char name[32];
        snprintf(name, sizeof name, "libLLVM-%u.so", version);
        library = dlopen(name, RTLD_LAZY);
    }
    return library;
}

static bool start_amdgpu(void *library)
{
    static const char *const parts[] = {"LLVMInitializeAMDGPUTargetInfo",
                                        "LLVMInitializeAMDGPUTargetMC",
                                        "LLVMInitializeAMDGPUDisassembler"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        void (*initialize)(void);
        if (!look_up(library, parts[i], (void *)&initialize))
            return false;
        initialize();
    }
    return true;
}

bool llvm_load(const Chip *chip, Llvm *llvm, Error *error)
{
    void *library = open_library(chip->least_llvm);
    llvm->version = library ? version_of(library) : 0;
    if (library && start_amdgpu(library) &&
        look_up(library, "LLVMCreateDisasmCPUFeatures", (void *)&llvm->create) &&
        look_up(library, "LLVMDisasmInstruction", (void *)&llvm->instruction) &&
        look_up(library, "LLVMDisasmDispose", (void *)&llvm->dispose))
        return true;
    return error_set(error,
                     "reading the machine code of %s takes the library of LLVM %u or later, with "
                     "its AMDGPU target, and none was found (Debian: libllvm%u, or a later one)",
                     chip->name, chip->least_llvm, chip->least_llvm);
}
