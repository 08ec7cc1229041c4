/* How a C program and an Amber script ask for a program's features. */
#pragma once

#include "shader/template.h"
#include "stimulus/program.h"

FeatureSet sizing_needs(const Geometry *geometry);
/* What the shader needs, and what its pipeline does. */
FeatureSet pipeline_needs(const Program *program);

bool c_can_enable(FeatureSet needs);
/* Sets the names of templates/repro.c.in: operations, float_controls, features and extensions. */
void set_c_needs(Arena *arena, FeatureSet needs, TemplateNames *names);
/* The script's lines. Adds a comment to `caveats` for each feature that Amber can't switch on. */
const char *spell_amber_needs(Arena *arena, FeatureSet needs, Text *caveats);
