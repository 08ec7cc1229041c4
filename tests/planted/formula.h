/* The syntax of effects: words and lists in prefix order, as in "(if (= lane 7) identity x)". */
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct Formula {
    const char *head;
    struct Formula *arguments;
    size_t count;
} Formula;

bool formula_parse(Arena *arena, const char *text, Formula *formula, Error *error);
