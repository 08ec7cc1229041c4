/* A function that can fail returns false or NULL and leaves a message for the user here. */
#pragma once

#include "base/common.h"

typedef struct {
    char text[2048];
} Error;

/* Always returns false, so a caller can write `return error_set(...)`. The arguments may point
 * into error->text, which is how a caller adds context to a callee's message. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
