#include "repro/reproducer.h"

#include "base/file.h"
#include "shader/whole/module.h"

#include <unistd.h>

static bool write_files(Arena *arena, const char *folder, const ReproFile *files, size_t count,
                        Error *error)
{
    for (size_t i = 0; i < count; i++) {
        const ReproFile *file = &files[i];
        const char *path = arena_printf(arena, "%s/%s", folder, file->name);
        /* One from an earlier reproducer would mislead. */
        if (!file->bytes)
            unlink(path);
        else if (!file_write(path, file->bytes, file->length ? file->length : strlen(file->bytes),
                             error))
            return false;
    }
    return true;
}

bool write_folder(const Reproducer *reproducer, const char *folder, Error *error)
{
    Arena *arena = reproducer->arena;
    Spirv spirv = reproducer->spirv;
    bool marked = reproducer->dispatched && runs_emulated(&reproducer->header.device);
    const char *code = marked ? write_marked_code(reproducer, error) : NULL;
    Error unused;
    const ReproFile files[] = {
        {"README.md", write_readme(reproducer)},
        {"case.yaml", reproducer->case_file},
        {"shader.spv", spirv.words, spirv.count * sizeof *spirv.words},
        {"shader.spvasm",
         spirv.words ? spirv_disassemble(arena, without_recent_modes(arena, spirv), &unused)
                     : NULL},
        {reproducer->source_file, reproducer->source},
        {"repro.c", write_c_program(reproducer)},
        {"repro.amber", write_amber_script(reproducer)},
        {"machine-code.s", code},
    };
    const ReproFiles *data = &reproducer->data_files;
    return (code || !marked) && write_files(arena, folder, files, COUNT_OF(files), error) &&
           write_files(arena, folder, data->items, data->count, error);
}
