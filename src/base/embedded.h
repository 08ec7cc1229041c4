/* Files built into the binary, so that it runs from any folder. */
#pragma once

#include "base/common.h"

typedef struct {
    const char *path; /* from the project's root, as in "shaders/frame.comp" */
    const char *text; /* ends with a NUL that `length` leaves out */
    size_t length;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

/* Both give NULL if there is no such file. */
const EmbeddedFile *embedded_file(const char *path);
const char *embedded_text(const char *path);
