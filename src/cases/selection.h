/* Which cases a command works on. Needs no device. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"
#include "cases/catalog.h"

typedef struct {
    /* Globs whose `*` crosses dots; "!GLOB" excludes, and the last match decides. The whole name of
     * any legal case selects it, whether or not the depth lists it. So does the path of a shader
     * file. None selects everything. */
    const char *const *patterns;
    size_t pattern_count;
    Depth depth;
    const char *cases_folder; /* more case files, or NULL */
    ShaderFlags shader_flags;
} Selection;

/* The selected cases in a fixed order. Fails on a bad case file, and on a pattern that matches
 * nothing, with the nearest name in the message. */
bool select_cases(Arena *arena, const Selection *selection, CaseList *cases, Error *error);

/* Keeps only the names that the patterns select. */
void narrow_names(Words patterns, Words *names);

/* The case with exactly this name. A context comes as its shader. */
const Case *find_case(Arena *arena, const char *cases_folder, const char *name, Error *error);

/* Whether some case has this name. Unlike find_case it is cheap enough for thousands of names. */
bool is_case_name(const Catalog *catalog, const char *name);
