/* Whole-file reading and writing. Errors name the path and the cause. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

/* The bytes of a file, followed by a NUL. A file of more than `limit` bytes is refused. */
char *file_read(Arena *arena, const char *path, size_t limit, size_t *length, Error *error);
/* The same for text that people edit: a UTF-8 byte order mark is dropped, and a NUL is refused. */
char *file_read_text(Arena *arena, const char *path, size_t limit, Error *error);
bool file_write(const char *path, const void *bytes, size_t length, Error *error);
/* The same, but a failure, such as a full disk, leaves an existing file as it was. */
bool file_replace(const char *path, const void *bytes, size_t length, Error *error);
/* Whether both paths lead to one existing file. */
bool same_file(const char *a, const char *b);
/* Like mkdir -p. */
bool make_folders(const char *path, Error *error);
