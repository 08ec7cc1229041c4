/* Decides which of one run's failures the recorded bugs excuse. */
#pragma once

#include "results/bugs/bug.h"
#include "results/bugs/sightings.h"
#include "results/result.h"

/* A bug that some version of the run's driver or front end has. */
typedef struct {
    const Bug *bug;
    bool listed;              /* for this very version and chip */
    const BugSightings *seen; /* NULL where the symptom alone decides */
    /* Cases that showed it once, and have passed in this run. */
    size_t passed;
    const char *first_passed;
} Suspect;

typedef struct {
    const char *driver, *glslang_version;
    BugList bugs;
    ListFile sightings; /* without text unless the run is like those that made the file */
    bool outside_hlsl;  /* HLSL has another compiler than glslang */
} KnownBugsRequest;

/* `KnownBugs known = {0}` knows none. */
typedef struct {
    Arena *arena;
    DriverId driver;
    Suspect *suspects;
    size_t count;
    Sightings sightings;
    bool outside_hlsl;
    NameSet standard_cases; /* filled when first needed */
} KnownBugs;

bool known_bugs_start(KnownBugs *known, Arena *arena, const KnownBugsRequest *request,
                      Error *error);

/* The listed bug that accounts for this symptom, whatever cases it was seen in; or NULL. */
const Bug *known_bug_behind(const KnownBugs *known, const char *name, unsigned size,
                            const char *symptom);
/* Whether a listed bug names this case among those that have what it needs. */
bool known_bugs_reach(const KnownBugs *known, const char *name);
/* Whether the case went wrong at this size, and a bug excuses each of its symptoms. */
bool known_bugs_excuse(KnownBugs *known, const char *name, const SizeResult *at);

/* Sets the result's `bugs` and `known` if every wrong size is excused, and else `resembles`. With
 * a `veto` nothing is excused, for that reason. */
void known_bugs_mark(KnownBugs *known, const char *veto, CaseResult *result);
/* A line for each bug with cases that now pass. */
void known_bugs_describe(const KnownBugs *known, Text *text);

/* Adds the bug to the list unless it is there. */
void mention_bug(Arena *arena, BugMentions *mentions, const Bug *bug, const char *why_not);
/* The names of the built-in cases of the standard depth. */
bool standard_case_names(Arena *arena, StringList *names, Error *error);
