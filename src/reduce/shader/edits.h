/* Ways to make a whole shader simpler. They know GLSL's brackets and little else, so many give a
 * shader that doesn't compile, or that the oracle refuses. */
#pragma once

#include "base/glsl_text.h"
#include "reduce/edits.h"

/* None unless the shader is GLSL. */
GlslTokens code_tokens(Arena *arena, const ShaderCode *code);
GlslTokens editor_tokens(const Editor *editor);
/* Puts `middle` in the place of the tokens from `first` to before `end`. */
GlslTokens glsl_splice(Arena *arena, GlslTokens tokens, size_t first, size_t end,
                       GlslTokens middle);
/* Makes these the shader's code, and drops the inputs of buffers that it no longer has. */
EditOutcome editor_set_tokens(Editor *editor, GlslTokens tokens);

/* edit_code.c */
Edit join_sources, plain_shader_setting;
/* edit_statements.c */
Edit drop_code, unwrap_code, inline_variable;
/* edit_expressions.c */
Edit simplify_expression;
/* edit_buffers.c, for pinned inputs */
Edit halve_dispatch, halve_buffer, count_up_values, zero_buffer_values;
/* This one makes nothing simpler, but may give an active lane to one that reads an inactive. */
Edit spread_greatest_value;
