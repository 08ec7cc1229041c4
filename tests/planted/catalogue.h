/* The file of planted faults. */
#pragma once

#include "rewrite.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef struct {
    const char *name, *kind;
    const char *device; /* a selector; NULL for the default */
    const char *near;   /* a glob of the cases to try first, which only saves time; NULL for all */
    bool quick;
    bool inlined; /* it strikes after inline_all */
    /* Without an effect, the trigger picks the modules whose AMD machine code is edited. */
    Rewrite rewrite;
    pcre2_code *code;
    const char *code_becomes;
} Fault;

typedef struct {
    Fault *items;
    size_t count;
} Catalogue;

/* Errors name the file and line. The catalogue needs catalogue_free even then. */
bool catalogue_read(Arena *arena, const char *path, Catalogue *catalogue, Error *error);
void catalogue_free(Catalogue *catalogue);
