/* Runs a wave a step at a time, and notes where it really breaches a hazard rule. It can also
 * poison the registers that such a step reads, for that step alone. */
#pragma once

#include "amdgpu/emulator/hazards/rules.h"
#include "amdgpu/emulator/wave.h"

typedef struct {
    const HazardRule *rule;
    size_t writer, user; /* steps; the same if the rule has no writer */
} Breach;

/* No one value changes every result, so there are three. The last differs from register to
 * register, for a step that compares two poisoned ones. */
typedef enum { POISON_NONE, POISON_INVERT, POISON_ZERO, POISON_SCRAMBLE, POISON_COUNT } Poison;

typedef struct {
    const bool *suspects; /* from scan_for_hazards */
    Poison poison;
    size_t first_poisoned, end_poisoned; /* a run of the breaches */
    UndoLog undo;                        /* its arena holds the breaches too */
    Breach *breaches;                    /* noted while there is no poison */
    size_t breach_count;
} Watcher;

/* Each wave has its own. Past the limit, further writes go unwatched. */
typedef struct {
    Watch items[256];
    size_t count;
} WatchList;

/* Like wave_run. */
unsigned watcher_run(Watcher *watcher, WatchList *watches, Wave *wave, unsigned steps);
