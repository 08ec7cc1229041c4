/* What a campaign prints at its end. */
#pragma once

#include "base/text.h"
#include "fuzz/cause.h"

typedef struct {
    size_t run, left_out;
    size_t statuses[STATUS_COUNT];
    uint64_t lanes;
    double seconds;
} CampaignTally;

void sum_up_campaign(Text *text, const RunHeader *header, const CampaignTally *tally,
                     const FuzzCauses *causes, const char *folder);
