#include "base/escape.h"
#include "report/formats/formats.h"

#include <inttypes.h>

static void add_fields(Text *text, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_csv_field(text, fields[i]);
        text_add(text, ",");
    }
}

static void add_row(Text *text, const Run *run, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    const char *fields[] = {run->label,
                            run->header.device.name,
                            result->name,
                            status_names[verdict->status],
                            via_names[verdict->via],
                            blame_names[verdict->blame],
                            result->known ? "true" : "false",
                            result->expected ? "true" : "false",
                            verdict->rule,
                            verdict->message};
    add_fields(text, fields, COUNT_OF(fields));
    text_printf(text, "%" PRIu64 ",%" PRIu64 ",%.6f,", verdict->lanes, verdict->wrong_lanes,
                result->seconds);
    for (size_t i = 0; i < result->size_count; i++)
        text_printf(text, "%s%u:%s", i ? " " : "", result->sizes[i].size,
                    status_names[result->sizes[i].status]);
    text_printf(text, ",%s,%s\r\n", run_is_whole(run) ? "whole" : "incomplete",
                result->unexpected_pass ? "true" : "false");
}

void write_csv(Text *text, const RunSet *set)
{
    text_add(text, "driver,device,case,status,via,blame,known,expected,rule,message,"
                   "lanes,wrong_lanes,seconds,sizes,run,unexpected_pass\r\n");
    for (const Run *run = set->runs; run < set->runs + set->count; run++)
        for (size_t i = 0; i < run->case_count; i++)
            add_row(text, run, run->cases[i].result);
}
