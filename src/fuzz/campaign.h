/* `wavects fuzz`: runs random programs, and shrinks each that goes wrong to find its cause. */
#pragma once

#include "runner/run.h"

typedef struct {
    EngineOptions engine;
    uint64_t count, seconds; /* it ends at the first of these; 0 is no limit */
    const char *folder;      /* NULL for the default */
    JournalMode mode;
    ExpectationFiles expect;
} CampaignRequest;

RunOutcome run_campaign(const CampaignRequest *request, Error *error);
