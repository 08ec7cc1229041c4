/* All that the files of a reproducer are made from: one dispatch of the smallest case. */
#pragma once

#include "reduce/shrink.h"
#include "repro/capture.h"
#include "shader/shader.h"
#include "shader/template.h"

typedef struct {
    CaseExecutor *executor;
    Capture *capture;
    Arena *arena;
    RunHeader header;
    const char *origin; /* the name of the case that was shrunk */
    unsigned timeout;
    Shrunk shrunk;
    const char *case_file;
    bool lacks_program; /* it has no repro.c */

    /* Set by reproducer_record. */
    const Program *program;
    const char *source, *source_file;
    Shader shader; /* without SPIR-V if the front end gave none */
    PipelineSpec spec;
    const uint8_t *input, *blank_output;
    const uint8_t *output; /* NULL if the failure is not one of wrong values */
    const char *machine_code;
    const ExpectedOutput *expected_outputs; /* none if they would not show the failure */
    size_t expected_output_count;
} Reproducer;

/* Runs the smallest case once more, and keeps what went in and came out. */
bool reproducer_record(Reproducer *reproducer, Error *error);

/* Fails, saying why, unless the result is a warning or the driver's fault. */
bool is_worth_reproducing(const Reproducer *reproducer, const DeviceCaps *caps,
                          const CaseResult *result, unsigned looks, Error *error);

uint64_t expected_output_read(const ExpectedOutput *expected_output, const uint8_t *output);
bool expected_output_is_met(const ExpectedOutput *expected_output, const uint8_t *output);

/* What all templates can name. */
void reproducer_names(const Reproducer *reproducer, TemplateNames *names);
/* Each line after `prefix`. */
const char *prefix_lines(Arena *arena, const char *text, const char *prefix);
/* Little-endian numbers of `width` bytes in hexadecimal, each after `separator` or a new line. */
const char *spell_numbers(Arena *arena, const void *bytes, size_t length, unsigned width,
                          const char *separator);

/* Each gives a file's text. */
const char *write_c_program(const Reproducer *reproducer);
const char *write_amber_script(const Reproducer *reproducer);
const char *write_readme(const Reproducer *reproducer);
/* This one runs the case several more times. NULL if the executor fails. */
const char *write_marked_code(const Reproducer *reproducer, Error *error);
