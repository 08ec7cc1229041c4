/* How a C program and an Amber script ask for a program's features. */
#pragma once

#include "shader/template.h"
#include "stimulus/program.h"

/* Sets the names of templates/repro.c.in: operations, float_controls, features and extensions. */
void set_c_needs(Arena *arena, const Program *program, TemplateNames *names);
/* The script's lines. Adds a comment to `caveats` for each feature that Amber can't switch on. */
const char *spell_amber_needs(Arena *arena, const Program *program, Text *caveats);
