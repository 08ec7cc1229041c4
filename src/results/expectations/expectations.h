/* All that a run has been told to expect: known faults, a baseline, skips and flakes. */
#pragma once

#include "results/bugs/known_bugs.h"
#include "results/expectations/baseline.h"
#include "results/expectations/known.h"
#include "results/expectations/regex_list.h"

#define STRICT_VETO "--strict excuses nothing"

/* Paths, all optional. */
typedef struct {
    Words baselines, skips, flakes;
    const char *known; /* takes the place of the built-in bugs */
    bool strict;       /* no fault is known */
    bool outside_hlsl; /* glslang's faults are beside the point */
    bool other_trials; /* the depth or the seed is not that at which bugs' cases were recorded */
} ExpectationFiles;

typedef struct {
    ExpectationFiles files;
    Arena arena;
    Baseline baseline;
    RegexList skips, flakes;
    KnownFaults known; /* from a --known list of patterns */
    BugList records;   /* built in, or from a --known file of bugs */
    KnownBugs bugs;    /* those of the records that concern the device */
    bool has_device, told_not_to_run;

    BaselineEntry *failures; /* among the results marked so far */
    size_t failure_count;
} Expectations;

/* Free them even if this fails. */
bool expectations_load(Expectations *expectations, ExpectationFiles files, Error *error);
/* Picks the bugs of the device and of the front end. Later calls do nothing. */
bool expectations_add_built_in(Expectations *expectations, const DeviceCaps *caps, Error *error);
void expectations_free(Expectations *expectations);

/* For EngineOptions.foreseen, with the expectations as its context. */
bool expectations_foresee(void *context, const DeviceCaps *caps, const char *name,
                          const SizeResult *at);
/* Sets `known`, `expected`, `unexpected_pass` and the result's bugs, and remembers what the
 * functions below need. */
void expectations_mark(Expectations *expectations, CaseResult *result);

/* Lines about the known faults met. */
void expectations_describe(Expectations *expectations, Text *text);
/* Writes the failures as a baseline. If `path` is a baseline that was loaded, updates that. */
bool expectations_write_baseline(Expectations *expectations, const char *path, Error *error);
