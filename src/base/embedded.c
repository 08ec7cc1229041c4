#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_file(const char *path)
{
    for (size_t i = 0; i < embedded_file_count; i++)
        if (strcmp(embedded_files[i].path, path) == 0)
            return &embedded_files[i];
    return NULL;
}

const char *embedded_text(const char *path)
{
    const EmbeddedFile *file = embedded_file(path);
    return file ? file->text : NULL;
}
