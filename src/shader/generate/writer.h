/* The state and the small pieces shared by the files that write a shader's source. */
#pragma once

#include "shader/generate/column_buffer.h"
#include "shader/generate/dialect.h"

typedef struct {
    Arena *arena;
    const Program *program;
    const Dialect *dialect;
    Text declarations; /* before main() */
    Text functions;
    Text *code; /* the body being written */
    unsigned indent;
    unsigned loop_depth, function_count;
    bool globals;         /* the flow has calls, so its variables are declared outside main() */
    ColumnBuffers *apart; /* if set, each column gets a buffer, and is listed here */
    bool plain;           /* see program_source_apart */
    bool reads_control;
    WordSet reworded;
    const char **remembered;
    size_t remembered_count;
} Writer;

void write_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
/* True the first time that it is asked about this text. */
bool first_time(Writer *writer, const char *text);
void declare_once(Writer *writer, const char *declaration);
/* Gives the start of a statement that sets a new variable: "uint i0", or "i0" for a global. */
const char *new_variable(Writer *writer, const char *type, const char *name);

/* The variable with the lane's control word, which is loaded only if this is called. */
const char *spell_control(Writer *writer);
/* Sets a name whose value reads that variable, so that it is loaded only if the name is used. */
void set_control_name(Writer *writer, TemplateNames *names, const char *name, const char *value);

static inline bool is_spelled_as_matrix(const Writer *writer, ValueType type)
{
    return type.matrix && !writer->program->matrices_as_vectors;
}

const char *spell_type(Writer *writer, ValueType type);
/* Converts the bracketed value that follows it to the type, spreading a scalar. */
const char *spell_conversion(Writer *writer, ValueType type);
const char *spell_literal(Writer *writer, Scalar scalar, uint64_t bits);
/* A value of the type from one expression for each component. */
const char *spell_vector(Writer *writer, ValueType type, const char *const *components);

/* A buffer can't hold a bool, and a matrix would bring its own layout. */
static inline ValueType stored_type(ValueType type)
{
    return (ValueType){type.scalar == SCALAR_BOOL ? SCALAR_U32 : type.scalar, type.width, false};
}

/* `index` counts from the column's start. */
const char *spell_load(Writer *writer, Column column, const char *index);
const char *spell_output(Writer *writer, Column column, const char *index);
void write_store(Writer *writer, Column column, const char *index, const char *value);
/* The index of this invocation in a plane of an output. */
const char *spell_plane(Writer *writer, unsigned plane);

/* column_buffers.c */
const char *column_buffer(Writer *writer, bool output, Column column);
const char *with_control_unpacked(Writer *writer, const char *code);

/* flow_code.c */
void write_flow(Writer *writer);
/* The innermost loop's counter; "0u" outside loops. */
const char *spell_iteration(Writer *writer);

/* step_code.c */
const char *spell_operation(Writer *writer, const PlacedStep *placed, unsigned site);
void write_before_flow(Writer *writer);
void write_site(Writer *writer, unsigned site);
void write_after_flow(Writer *writer);
