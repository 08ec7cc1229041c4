#include "report/summary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t tally_faults(const Tally *tally)
{
    size_t faults = 0;
    for (Status status = STATUS_ERROR + 1; status < STATUS_COUNT; status++)
        faults += tally->counts[status];
    return faults;
}

size_t tally_judged(const Tally *tally)
{
    return tally->counts[STATUS_PASS] + tally->counts[STATUS_WARN] + tally_faults(tally);
}

static const Status column_statuses[STATUS_COUNT] = {STATUS_PASS,    STATUS_WARN,  STATUS_FAIL,
                                                     STATUS_SKIP,    STATUS_FLAKE, STATUS_CRASH,
                                                     STATUS_TIMEOUT, STATUS_ERROR};
enum { COMMON_COLUMNS = 4 };

const char *tally_column_name(size_t column)
{
    return column < STATUS_COUNT ? status_names[column_statuses[column]] : "front end";
}

size_t tally_column(const Tally *tally, size_t column)
{
    return column < STATUS_COUNT ? tally->counts[column_statuses[column]] : tally->frontend;
}

bool summary_shows(const Summary *summary, size_t column)
{
    return column < COMMON_COLUMNS || tally_column(&summary->driver, column) ||
           tally_column(&summary->by_via[VIA_LOWERED], column);
}

Standing summary_standing(const Summary *summary, bool whole)
{
    const Tally *tally = &summary->driver;
    if (tally_faults(tally) > tally->known + tally->expected)
        return STANDING_WRONG;
    if (!whole || !tally_judged(tally) || tally_judged(&summary->by_via[VIA_ORACLE]) ||
        (tally_judged(&summary->by_via[VIA_COMPILED]) && !tally_faults(tally)))
        return STANDING_UNSETTLED;
    if (tally_faults(tally))
        return STANDING_KNOWN;
    return tally->counts[STATUS_ERROR] ? STANDING_UNSETTLED : STANDING_RIGHT;
}

static void tally_add(Tally *tally, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    bool in_frontend = status_went_wrong(verdict->status) && verdict->blame == BLAME_FRONTEND;
    tally->new_in_frontend += in_frontend && !result->known && !result->expected;
    if (in_frontend)
        tally->frontend++;
    else
        tally->counts[verdict->status]++;
    tally->known += is_driver_fault(result) && result->known;
    tally->expected += is_driver_fault(result) && !result->known && result->expected;
    tally->lanes += verdict->lanes;
}

static FamilyRow *find_family(Summary *summary, const CaseParts *name, Via via)
{
    const char *family = name->parts[PART_FAMILY];
    char key[sizeof name->parts[0] + 16];
    snprintf(key, sizeof key, "%c %s", '0' + via, family);
    size_t position = name_set_intern(&summary->arena, &summary->family_keys, key);
    if (position == summary->family_count) {
        FamilyRow row = {.family = arena_strdup(&summary->arena, family), .via = via};
        *ARENA_PUSH(&summary->arena, summary->families, summary->family_count) =
            arena_copy(&summary->arena, &row, 1, sizeof row);
    }
    return summary->families[position];
}

ResultCauses summary_add(Summary *summary, const CaseResult *result)
{
    CaseParts name = case_parts(result->name);
    Via via = result->verdict.via;
    summary->count++;
    summary->unexpected_passes += result->unexpected_pass;
    tally_add(&summary->by_via[via], result);
    tally_add(&find_family(summary, &name, via)->tally, result);
    if (via != VIA_LOWERED)
        tally_add(&summary->driver, result);
    return cause_set_add(&summary->causes, result, &name);
}

static int compare_families(const void *left, const void *right)
{
    const FamilyRow *a = *(FamilyRow *const *)left, *b = *(FamilyRow *const *)right;
    int lowered = (a->via == VIA_LOWERED) - (b->via == VIA_LOWERED);
    int order = lowered ? lowered : strcmp(a->family, b->family);
    return order ? order : (int)a->via - (int)b->via;
}

void summary_sort(Summary *summary)
{
    if (summary->family_count)
        qsort(summary->families, summary->family_count, sizeof(FamilyRow *), compare_families);
    cause_set_sort(&summary->causes);
}

void summary_free(Summary *summary)
{
    cause_set_free(&summary->causes);
    arena_free(&summary->arena);
    *summary = (Summary){0};
}
