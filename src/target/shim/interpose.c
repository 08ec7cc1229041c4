#include "target/shim/interpose.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct link_map LoadedObject;

typedef struct {
    void *handle;
    const LoadedObject *object;
} Interposer;

const char *loaded_library(const char *file_name)
{
    for (const LoadedObject *object = _r_debug.r_map; object; object = object->l_next)
        if (strcmp(basename(object->l_name), file_name) == 0)
            return object->l_name;
    return NULL;
}

static Elf64_Xword dynamic_value(const LoadedObject *object, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

static void *place_in(const LoadedObject *object, Elf64_Addr offset)
{
    return (void *)(object->l_addr + offset); // NOLINT(performance-no-int-to-ptr)
}

/* The dynamic loader has made the address absolute, unless the section is read-only. */
static const void *dynamic_table(const LoadedObject *object, Elf64_Sxword tag)
{
    Elf64_Addr address = dynamic_value(object, tag);
    return place_in(object, address < object->l_addr ? address : address - object->l_addr);
}

/* dlsym also searches the libraries that the interposer needs. */
static void *own_definition(const Interposer *interposer, const char *name)
{
    void *address = dlsym(interposer->handle, name), *owner = NULL;
    Dl_info unused;
    bool found = address && dladdr1(address, &unused, &owner, RTLD_DL_LINKMAP);
    return found && owner == interposer->object ? address : NULL;
}

/* The page stays writable, since a lazily bound neighbour needs that. */
static bool overwrite(void **slot, void *address, Error *error)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (mprotect((char *)slot - (uintptr_t)slot % page, page, PROT_READ | PROT_WRITE) != 0)
        return error_set(error, "a library's imports can't be changed: %s", strerror(errno));
    *slot = address;
    return true;
}

/* Whatever its type, a dynamic relocation that names a function puts the address into one word. */
static bool rebind(const Interposer *interposer, const LoadedObject *object, Elf64_Sxword table_tag,
                   Elf64_Sxword size_tag, Error *error)
{
    const Elf64_Rela *relocations = dynamic_table(object, table_tag);
    const Elf64_Sym *symbols = dynamic_table(object, DT_SYMTAB);
    const char *names = dynamic_table(object, DT_STRTAB);
    size_t count = dynamic_value(object, size_tag) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        /* The interposer's calls to its own functions have been bound to the C library's too. */
        bool is_import = symbol->st_shndx == SHN_UNDEF || object == interposer->object;
        void *address = is_import && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC
                            ? own_definition(interposer, names + symbol->st_name)
                            : NULL;
        if (address && !overwrite(place_in(object, relocations[i].r_offset), address, error))
            return false;
    }
    return true;
}

bool interpose(void *library, Error *error)
{
    Interposer interposer = {library};
    if (dlinfo(library, RTLD_DI_LINKMAP, (void *)&interposer.object) != 0)
        return error_set(error, "%s", dlerror());
    /* The first is the program, whose own files are no business of the interposer's. */
    for (const LoadedObject *object = _r_debug.r_map->l_next; object; object = object->l_next)
        if (!rebind(&interposer, object, DT_RELA, DT_RELASZ, error) ||
            !rebind(&interposer, object, DT_JMPREL, DT_PLTRELSZ, error))
            return false;
    return true;
}
