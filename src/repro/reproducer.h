/* All that the files of a reproducer are made from: one dispatch of the smallest case. */
#pragma once

#include "reduce/shrink.h"
#include "repro/capture.h"
#include "shader/shader.h"
#include "shader/template.h"

typedef struct {
    Lab *lab;
    Capture *capture;
    Arena *arena;
    RunHeader header;
    const char *origin; /* the name of the case that was shrunk */
    unsigned timeout;
    Shrunk shrunk;
    const char *case_file;

    /* Set by exhibit_record. */
    const Program *program;
    const char *source, *source_file;
    Shader shader; /* without SPIR-V if the front end gave none */
    PipelineSpec spec;
    const uint8_t *input, *blank_output;
    const uint8_t *output; /* NULL if the failure is not one of wrong values */
    const char *machine_code;
    const Demand *demands; /* none if they would not show the failure */
    size_t demand_count;
} Exhibit;

/* Runs the smallest case once more, and keeps what went in and came out. */
bool exhibit_record(Exhibit *exhibit, Error *error);

uint64_t demand_read(const Demand *demand, const uint8_t *output);
bool demand_is_met(const Demand *demand, const uint8_t *output);

/* What all templates can name. */
void exhibit_names(const Exhibit *exhibit, TemplateNames *names);
/* Each line after `prefix`. */
const char *prefix_lines(Arena *arena, const char *text, const char *prefix);
/* Little-endian numbers of `width` bytes in hexadecimal, each after `separator` or a new line. */
const char *spell_numbers(Arena *arena, const void *bytes, size_t length, unsigned width,
                          const char *separator);

/* Each gives a file's text. */
const char *write_c_program(const Exhibit *exhibit);
const char *write_amber_script(const Exhibit *exhibit);
const char *write_readme(const Exhibit *exhibit);
/* This one runs the case several more times. NULL if the lab fails. */
const char *write_marked_code(const Exhibit *exhibit, Error *error);
