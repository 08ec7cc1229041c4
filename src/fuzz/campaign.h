/* `wavects fuzz`: runs random programs, and shrinks each that goes wrong to find its cause. */
#pragma once

#include "runner/session.h"

typedef struct {
    SessionRequest session;
    uint64_t count, seconds; /* it ends at the first of these; 0 is no limit */
} CampaignRequest;

RunOutcome run_campaign(const CampaignRequest *request, Error *error);
