/* Looks up what follows --device in a table of targets. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *title; /* what the targets are called in a message: "the AMD targets" */
    const void *rows;  /* structs whose first member is their selector */
    size_t count, row_size;
} SelectorTable;

/* The row, whatever the selector's letter case; or NULL, with the choices in the message. */
const void *selector_find(SelectorTable table, const char *selector, Error *error);
