/* The figures that `wavects bench` measures. Each is an ordinary command line. */
#pragma once

#include "bench/measure.h"

typedef struct {
    const char *name, *summary;
    const char *command;
    const char *const *arguments; /* ends with NULL */
    const char *compared_with;    /* optional: a figure that is measured first */
    bool reference_work;          /* it runs the reference selection, or the user's in its place */
    bool brief;                   /* so short that the median of several tries is taken */
    bool through_launcher;
    bool has_own_device;
    bool takes_minutes;
} Benchmark;

extern const Benchmark figures[];
extern const size_t figure_count;

/* NULL, with all names in the message, if there is none. */
const Benchmark *figure_named(const char *name, Error *error);

/* What the user may vary. Zeros are the defaults. */
typedef struct {
    const char *device, *selection;
    uint64_t jobs;
} BenchOptions;

bool figure_runs_cases(const Benchmark *figure);
/* Fails if the program can't be found, as the launcher can't outside a checkout. */
bool figure_command(Arena *arena, const Benchmark *figure, const BenchOptions *options,
                    ArgumentList *command, Error *error);
bool figure_measure(const Benchmark *figure, ArgumentList command, Measurement *measurement,
                    Error *error);
