/* Whole-file reading and writing. Errors name the path and the cause. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

/* The bytes of a file, followed by a NUL. A file of more than `limit` bytes is refused. */
char *file_read(Arena *arena, const char *path, size_t limit, size_t *length, Error *error);
/* The same for text that people edit: a UTF-8 byte order mark is dropped, and a NUL is refused. */
char *file_read_text(Arena *arena, const char *path, size_t limit, Error *error);
bool file_write(const char *path, const void *bytes, size_t length, Error *error);
/* Like mkdir -p. */
bool make_folders(const char *path, Error *error);
