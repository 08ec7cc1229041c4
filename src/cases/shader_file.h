/* Makes cases of shader files, and applies the command line's options to them. */
#pragma once

#include "base/error.h"
#include "ir/case.h"

/* A case with every default: one workgroup, random data, and the module as it was written. The
 * caller may go on to change `*shader`. */
Case *shader_case_new(Arena *arena, const char *name, ShaderCode code, ShaderCase **shader);

bool shader_code_read(Arena *arena, const char *path, ShaderCode *code, Error *error);
/* Sets the input's bytes. */
bool shader_input_read(Arena *arena, const char *path, ShaderInput *input, Error *error);
/* One to three numbers. */
bool groups_parse(Words words, unsigned groups[3], Error *error);
bool subgroup_size_is_valid(uint64_t size, Error *error);

/* Replaces each of the user's shader cases by a changed copy. Fails if there are flags and no case
 * for them. */
bool apply_shader_flags(Arena *arena, const ShaderFlags *flags, CaseList cases, Error *error);
