/* Fills in the ${names} of shader files and table rows. */
#pragma once

#include "base/text.h"

enum { MAX_TEMPLATE_NAMES = 48 };

typedef struct {
    struct {
        const char *name, *value;
        bool *used;
    } items[MAX_TEMPLATE_NAMES];
    size_t count;
} TemplateNames;

/* Replaces any earlier value. */
void template_set(TemplateNames *names, const char *name, const char *value);
/* The same, and an expansion that uses the name sets `*used`. */
void template_set_watched(TemplateNames *names, const char *name, const char *value, bool *used);
void template_set_number(Arena *arena, TemplateNames *names, const char *name, unsigned number);
/* A name without a value stays as it is, for the shader compiler to point at. */
char *template_expand(Arena *arena, const char *text, const TemplateNames *names);

/* For "FILE#SECTION", the lines of shaders/FILE from `//# SECTION` to the next such line. Those of
 * SPIR-V's ${names} that template.c lists become numbers. */
const char *shader_section(Arena *arena, const char *reference);
