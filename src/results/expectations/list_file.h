/* The lines of a baseline, a skips or flakes file, or a known-fault list. */
#pragma once

#include "base/error.h"

enum { LIST_MAX_BYTES = 16 * 1024 * 1024, LIST_MAX_LINE_BYTES = 1024 };

typedef struct {
    const char *path; /* for messages */
    const char *text;
} ListFile;

/* `line` is trimmed, and may be changed. The caller's error gets the path and the line in front. */
typedef bool (*LineReader)(void *context, char *line, unsigned number, Error *error);

/* Passes each line but blank ones and those that start with #. */
bool list_file_each_line(ListFile file, LineReader reader, void *context, Error *error);

/* The length of the line at `text` with its LF, CRLF or CR. */
size_t line_span(const char *text);
/* Cuts off a # that follows white space, and all after it. Returns the trimmed rest. */
char *drop_comment(char *line);
