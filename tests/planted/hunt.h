/* Looks, for each fault, for a case that passes on the sound driver and fails on the faulty one. */
#pragma once

#include "cases/batch.h"
#include "catalogue.h"

typedef enum {
    FATE_OPEN,
    FATE_CAUGHT,
    FATE_SURVIVED,
    FATE_SWALLOWED,
    FATE_NOT_TRIED,
    FATE_BROKEN,
    FATE_COUNT
} Fate;

typedef struct {
    Catalogue faults; /* each with a device */
    BatchList batches;
    uint64_t seed;
    bool near_only;    /* give up once the cases near a fault have been tried */
    const char *known; /* in place of the built-in bugs; may be NULL */
} Hunt;

/* Prints a line for each fault, and counts the fates. Drivers run in child processes. */
bool hunt_faults(const Hunt *hunt, unsigned counts[FATE_COUNT], Error *error);
