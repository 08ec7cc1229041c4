/* All that the files of a reproducer are made from: one dispatch of the smallest case. */
#pragma once

#include "reduce/shrink.h"
#include "repro/capture.h"
#include "shader/compile/frontend.h"
#include "shader/template.h"

typedef struct {
    const char *name;
    const void *bytes; /* NULL if this reproducer has no such file */
    size_t length;     /* 0 for a string */
} ReproFile;

typedef struct {
    ReproFile *items;
    size_t count;
} ReproFiles;

typedef struct {
    CaseExecutor *executor;
    Capture *capture;
    Arena *arena;
    RunHeader header;
    const char *origin; /* the name of the case that was shrunk */
    unsigned timeout;
    Shrunk shrunk;

    /* Set by record_steps or record_shader. */
    const char *case_file;
    ReproFiles data_files; /* that the case file names */
    const char *source, *source_file;
    Spirv spirv; /* none if the front end gave none */
    TargetEnv env;
    const ExecutionMode **modes; /* that the module has and the source doesn't state */
    size_t mode_count;
    bool source_lacks_something; /* else that its module needs, such as an included file */
    const char
        *open_values; /* a line for each thing that the shader computes and nothing promises */
    const Case *dispatched; /* NULL if no program without wavects could show the failure */
    ReproDispatch dispatch;
    const char *machine_code;
} Reproducer;

enum { LOOKS = 16 };

/* Each runs the smallest case once more, and keeps what went in and came out. */
bool record_steps(Reproducer *reproducer, Error *error);
bool record_shader(Reproducer *reproducer, Error *error);

/* Fails, saying why, unless the result is a warning or the driver's fault. */
bool is_worth_reproducing(const Reproducer *reproducer, const CaseResult *result, Error *error);
/* Moves the modes into a GLSL source, unless its tools would then lose or refuse one. */
void state_modes_in_source(Reproducer *reproducer);

uint64_t checked_bits(const ReproCheck *check, const uint8_t *buffer);
/* On the faulty driver. */
bool check_was_met(const ReproDispatch *dispatch, const ReproCheck *check);
/* Whether it has wrong values, but no right ones to ask for. */
bool only_rules_out(const ReproDispatch *dispatch);
bool amber_can_show_the_fault(const ReproDispatch *dispatch);

/* What all templates can name. */
void reproducer_names(const Reproducer *reproducer, TemplateNames *names);
/* Each line after `prefix`. */
const char *prefix_lines(Arena *arena, const char *text, const char *prefix);
/* Little-endian numbers of `width` bytes, each after `separator` or a new line. */
const char *spell_numbers(Arena *arena, const void *bytes, size_t length, unsigned width,
                          const char *separator);

/* Each gives a file's text, or NULL if the reproducer can't have that file. */
const char *write_c_program(const Reproducer *reproducer);
const char *write_amber_script(const Reproducer *reproducer);
const char *write_readme(const Reproducer *reproducer);
/* This one runs the case several more times. NULL if the executor fails. */
const char *write_marked_code(const Reproducer *reproducer, Error *error);

bool write_folder(const Reproducer *reproducer, const char *folder, Error *error);
