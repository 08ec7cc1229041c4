/* A column that has a buffer to itself. */
#pragma once

#include "stimulus/program.h"

typedef struct {
    const char *name;
    Column column;
    bool output;
    uint32_t field; /* if set, it holds only these bits of each word, shifted down */
} ColumnBuffer;

typedef struct {
    ColumnBuffer *items;
    size_t count;
} ColumnBuffers;
