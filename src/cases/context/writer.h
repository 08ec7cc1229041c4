/* Puts rows of the context tables together into a shader. */
#pragma once

#include "base/text.h"
#include "cases/context/table.h"
#include "cases/name_set.h"
#include "ir/case.h"

enum { CONTEXT_WORKGROUP = 128 };

/* Start with the arena alone. */
typedef struct {
    Arena *arena;
    unsigned part;   /* of the buffers, which the code that comes now loads and stores */
    unsigned serial; /* makes a row's own names differ from those of every other */
    FeatureSet needs;
    Text globals, locals, body;
    NameSet declared;
    Words buffers; /* their names, by binding */
    bool intrinsics;
} ContextWriter;

/* Adds to main(). The code may use the tables' names, and its T is `scalar`. */
void write_code(ContextWriter *writer, Scalar scalar, const char *code);
void write_tokens(ContextWriter *writer, Scalar scalar, GlslTokens code);

typedef struct {
    const char *operand; /* x starts as this */
    const char *store;   /* comes before the value, as in "result =" */
    bool only_defined;   /* store nothing where the operation's result is undefined */
} UseFrame;

/* Its variables need a block of their own. */
void write_use(ContextWriter *writer, const ContextUse *use, UseFrame frame);

/* The type in which the use's value is stored. */
Scalar context_stored(const ContextUse *use);

/* The shader as a case, with patterns in its buffers. The writer is spent. */
Case *finish_shader(ContextWriter *writer, const char *name, Setting setting, ShaderCase **shader);
void writer_discard(ContextWriter *writer);
