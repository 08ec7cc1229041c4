#include "report/formats/page_data.h"

#include "base/escape.h"
#include "report/describe.h"
#include "results/json_fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Past this much in lane tables and driver output, only each cause's simplest case keeps its own.
 */
enum { EVIDENCE_BYTES = 24 * 1024 * 1024 };

static json_t *shown(const char *string)
{
    Text text = {0};
    add_printable_lines(&text, string, "");
    json_t *value = json_stringn_nocheck(text_string(&text), text.length);
    text_free(&text);
    return value;
}

/* Empties the text. */
static json_t *taken(Text *text)
{
    json_t *value = shown(text_string(text));
    text_free(text);
    return value;
}

static void set_count(json_t *object, const char *key, size_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static int compare_names(const void *a, const void *b)
{
    return run_name_order(*(const char *const *)a, *(const char *const *)b);
}

static const char *name_at(const Run *run, size_t position)
{
    return position < run->case_count ? run->cases[position].result->name : NULL;
}

/* Merges the runs' sorted names. */
static Words all_names(Arena *arena, const RunSet *set)
{
    Words names = {0};
    size_t *next = ARENA_NEW(arena, size_t, set->count);
    for (const char *last = NULL;;) {
        const char *least = NULL;
        for (size_t i = 0; i < set->count; i++) {
            const char *name = name_at(&set->runs[i], next[i]);
            if (name && last && strcmp(name, last) == 0)
                name = name_at(&set->runs[i], ++next[i]);
            if (name && (!least || run_name_order(name, least) < 0))
                least = name;
        }
        if (!least)
            return names;
        last = *ARENA_PUSH(arena, names.items, names.count) = least;
    }
}

static size_t position_of(const Words *names, const char *name)
{
    const char **found = bsearch(&name, names->items, names->count, sizeof name, compare_names);
    return (size_t)(found - names->items);
}

/* Values that many cases share are listed once, and referred to by position. */
typedef struct {
    json_t *list;
    NameSet keys;
    Arena arena;
} Pool;

/* Adds the key's position to the references. Returns false for a new key, whose value the caller
 * must then append to the list. */
static bool pool_find(Pool *pool, const char *key, json_t *references)
{
    size_t position = name_set_intern(&pool->arena, &pool->keys, key);
    json_array_append_new(references, json_integer((json_int_t)position));
    return position < json_array_size(pool->list);
}

static void add_names(json_t *data, const Words *names)
{
    Pool spots = {json_array()};
    json_t *list = json_array(), *references = json_array();
    for (size_t i = 0; i < names->count; i++) {
        CaseParts name = case_parts(names->items[i]);
        char key[sizeof name.parts];
        snprintf(key, sizeof key, "%s.%s.%s", name.parts[PART_FAMILY], name.parts[PART_OP],
                 name.parts[PART_TYPE]);
        if (!pool_find(&spots, key, references))
            json_array_append_new(spots.list,
                                  json_pack("{sososo}", "family", shown(name.parts[PART_FAMILY]),
                                            "op", shown(name.parts[PART_OP]), "scalar",
                                            shown(name.parts[PART_TYPE])));
        json_array_append_new(list, shown(names->items[i]));
    }
    arena_free(&spots.arena);
    json_object_update_new(
        data, json_pack("{sososo}", "names", list, "spots", spots.list, "spotOf", references));
}

/* The page gives each mark a symbol and a colour. */
static const char *mark_of(const CaseResult *result)
{
    if (is_driver_fault(result))
        return is_unexpected(result) ? "wrong" : "known";
    return status_went_wrong(result->verdict.status) ? "unjudged"
                                                     : status_names[result->verdict.status];
}

static json_t *outcome_data(const CaseResult *result)
{
    Text status = {0}, reason = {0};
    describe_status(&status, result);
    if (result->verdict.status != STATUS_PASS)
        describe_reason(&reason, result);
    return json_pack("{sssssssoso}", "mark", mark_of(result), "status",
                     status_names[result->verdict.status], "via", via_names[result->verdict.via],
                     "label", taken(&status), "reason", taken(&reason));
}

static json_t *rows_data(const Evidence *evidence, size_t *bytes)
{
    enum { ROW_PUNCTUATION = 20 };
    json_t *rows = json_array();
    for (const LaneRow *row = evidence->rows; row < evidence->rows + evidence->row_count; row++) {
        json_array_append_new(rows, json_pack("[Iiiooo]", (json_int_t)row->lane, row->active,
                                              row->wrong, shown(row->input), shown(row->expected),
                                              shown(row->actual)));
        *bytes +=
            ROW_PUNCTUATION + strlen(row->input) + strlen(row->expected) + strlen(row->actual);
    }
    return rows;
}

static json_t *detail_data(const Run *run, const RunCase *entry, size_t *bytes, size_t budget)
{
    const CaseResult *result = entry->result;
    const Evidence *evidence = &result->verdict.evidence;
    Text place = {0}, command = {0};
    describe_place(&place, result);
    describe_command(&command, &run->header, result);
    json_t *detail = json_pack("{soso}", "place", taken(&place), "command", taken(&command));
    if (result->verdict.message)
        json_object_set_new(detail, "message", shown(result->verdict.message));
    if (*bytes > budget && strcmp(result->name, entry->cause->simplest.name) != 0) {
        json_object_set_new(detail, "trimmed",
                            json_boolean(evidence->row_count || result->driver_output));
        return detail;
    }
    if (evidence->row_count)
        json_object_set_new(detail, "rows", rows_data(evidence, bytes));
    if (result->driver_output) {
        json_object_set_new(detail, "output", shown(result->driver_output));
        *bytes += strlen(result->driver_output);
    }
    return detail;
}

static void add_costs(json_t *costs, size_t position, const CaseResult *result)
{
    for (const SizeResult *at = result->sizes; at < result->sizes + result->size_count; at++)
        if (at->cost.instructions && case_parts(result->name).measures_cost)
            json_array_append_new(costs, json_pack("{sIsIsIsIsI}", "at", (json_int_t)position,
                                                   "size", (json_int_t)at->size, "instructions",
                                                   (json_int_t)at->cost.instructions, "vgprs",
                                                   (json_int_t)at->cost.vgprs, "sgprs",
                                                   (json_int_t)at->cost.sgprs));
}

/* Gives each name an outcome, or null where the run lacks that case. */
static json_t *cases_data(const Run *run, const Words *names, size_t budget)
{
    Pool outcomes = {json_array()};
    json_t *references = json_array(), *details = json_object(), *costs = json_array();
    size_t bytes = 0;
    for (size_t at = 0, next = 0; at < names->count; at++) {
        if (next == run->case_count ||
            strcmp(run->cases[next].result->name, names->items[at]) != 0) {
            json_array_append_new(references, json_null());
            continue;
        }
        const RunCase *entry = &run->cases[next++];
        char key[48];
        snprintf(key, sizeof key, "%zu %u", entry->cause ? entry->cause->rank + 1 : 0,
                 entry->result->verdict.via);
        if (!pool_find(&outcomes, key, references)) {
            json_t *outcome = outcome_data(entry->result);
            if (entry->cause)
                set_count(outcome, "cause", entry->cause->rank);
            json_array_append_new(outcomes.list, outcome);
        }
        snprintf(key, sizeof key, "%zu", at);
        if (entry->cause && entry->result->verdict.status != STATUS_SKIP)
            json_object_set_new(details, key, detail_data(run, entry, &bytes, budget));
        add_costs(costs, at, entry->result);
    }
    arena_free(&outcomes.arena);
    return json_pack("{sosososo}", "outcomes", outcomes.list, "outcomeOf", references, "details",
                     details, "costs", costs);
}

static json_t *causes_data(const Summary *summary, const Words *names)
{
    json_t *causes = json_array();
    for (size_t i = 0; i < summary->cause_count; i++) {
        const Cause *cause = summary->causes[i];
        Text members = {0};
        describe_members(&members, cause);
        json_t *data = outcome_data(&cause->simplest);
        set_count(data, "count", cause->count);
        set_count(data, "simplest", position_of(names, cause->simplest.name));
        json_object_set_new(data, "rule", shown(cause->simplest.verdict.rule));
        json_object_set_new(data, "members", taken(&members));
        json_array_append_new(causes, data);
    }
    return causes;
}

/* A table whose first row is its head. */
static json_t *families_data(const Summary *summary)
{
    json_t *head = json_pack("[ss]", "family", "via"), *table = json_pack("[o]", head);
    for (size_t i = 0; i < summary->family_count; i++)
        json_array_append_new(table, json_pack("[os]", shown(summary->families[i]->family),
                                               via_names[summary->families[i]->via]));
    for (size_t column = 0; column < TALLY_COLUMNS; column++) {
        if (!summary_shows(summary, column))
            continue;
        json_array_append_new(head, json_string(tally_column_name(column)));
        for (size_t i = 0; i < summary->family_count; i++)
            json_array_append_new(
                json_array_get(table, i + 1),
                json_integer((json_int_t)tally_column(&summary->families[i]->tally, column)));
    }
    return table;
}

static json_t *identity_data(const RunHeader *header)
{
    const DeviceCaps *caps = &header->device;
    json_t *features = json_object();
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        json_object_set_new(features, feature_name(feature),
                            json_boolean(caps->features >> feature & 1));
    Text device = {0}, sizes = {0}, tools = {0}, command = {0};
    describe_device(&device, caps);
    describe_sizes(&sizes, caps);
    describe_tools(&tools, header);
    describe_command(&command, header, NULL);
    return json_pack(
        "{sososososososo}", "device", taken(&device), "selector", shown(caps->selector), "vulkan",
        json_sprintf("%u.%u.%u", caps->api_major, caps->api_minor, caps->api_patch), "sizes",
        taken(&sizes), "tools", taken(&tools), "command", taken(&command), "features", features);
}

static json_t *run_data(const Run *run, const Words *names, size_t budget)
{
    static const char *const marks[STANDING_COUNT] = {[STANDING_RIGHT] = "pass",
                                                      [STANDING_UNSETTLED] = "unjudged",
                                                      [STANDING_KNOWN] = "known",
                                                      [STANDING_WRONG] = "wrong"};
    const Summary *summary = &run->summary;
    Text standing = {0}, verdict = {0}, asides = {0};
    describe_standing(&standing, summary, run_is_whole(run));
    describe_verdict(&verdict, summary, run_is_whole(run));
    describe_asides(&asides, summary);
    json_t *gaps = json_array();
    for (size_t i = 0; i < run->gaps.count; i++)
        json_array_append_new(gaps, shown(run->gaps.items[i]));
    json_t *data = json_pack("{sssssbsosososososo}", "label", run->label, "mark",
                             marks[summary_standing(summary, run_is_whole(run))], "emulated",
                             run->header.device.emulated, "standing", taken(&standing), "verdict",
                             taken(&verdict), "asides", taken(&asides), "gaps", gaps, "causes",
                             causes_data(summary, names), "families", families_data(summary));
    json_object_update_new(data, identity_data(&run->header));
    json_object_update_new(data, cases_data(run, names, budget));
    return data;
}

json_t *page_data(const RunSet *set)
{
    Arena arena = {0};
    Words names = all_names(&arena, set);
    json_t *runs = json_array(),
           *data = json_pack("{ssso}", "notice", NOT_CONFORMANCE, "runs", runs);
    add_names(data, &names);
    for (size_t i = 0; i < set->count; i++)
        json_array_append_new(runs, run_data(&set->runs[i], &names, EVIDENCE_BYTES / set->count));
    arena_free(&arena);
    return data;
}
