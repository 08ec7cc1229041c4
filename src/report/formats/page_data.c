#include "report/formats/page_data.h"

#include "base/escape.h"
#include "report/describe.h"
#include "report/describe_cause.h"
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

/* Cases with the same key have the same outcome_data. */
static void add_outcome_key(Text *key, const RunCase *entry)
{
    describe_status(key, entry->result);
    for (size_t i = 0; i < entry->cause_count; i++)
        text_printf(key, " %zu", entry->causes[i]->rank);
    text_add(key, " ");
    text_add(key, entry->result->verdict.rule ? entry->result->verdict.rule : "");
}

static json_t *outcome_data(const RunCase *entry)
{
    const CaseResult *result = entry->result;
    Text status = {0};
    describe_status(&status, result);
    json_t *causes = json_array();
    for (size_t i = 0; i < entry->cause_count; i++)
        json_array_append_new(causes, json_integer((json_int_t)entry->causes[i]->rank));
    return json_pack("{sssssssososo}", "mark", mark_info[mark_of(result)].name, "status",
                     status_names[result->verdict.status], "via", via_names[result->verdict.via],
                     "label", taken(&status), "rule", shown(result->verdict.rule), "causes",
                     causes);
}

static bool is_a_simplest_case(const RunCase *entry)
{
    for (size_t i = 0; i < entry->cause_count; i++)
        if (strcmp(entry->result->name, entry->causes[i]->simplest.name) == 0)
            return true;
    return false;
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
    if (*bytes > budget && !is_a_simplest_case(entry)) {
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
        Text key = {0};
        add_outcome_key(&key, entry);
        if (!pool_find(&outcomes, key.bytes, references))
            json_array_append_new(outcomes.list, outcome_data(entry));
        text_free(&key);
        if (entry->result->verdict.status > STATUS_PASS)
            json_object_set_new(details, arena_printf(&outcomes.arena, "%zu", at),
                                detail_data(run, entry, &bytes, budget));
        add_costs(costs, at, entry->result);
    }
    arena_free(&outcomes.arena);
    return json_pack("{sosososo}", "outcomes", outcomes.list, "outcomeOf", references, "details",
                     details, "costs", costs);
}

static void set_described(json_t *data, const char *key, void describe(Text *, const Cause *),
                          const Cause *cause)
{
    Text text = {0};
    describe(&text, cause);
    json_object_set_new(data, key, taken(&text));
}

static json_t *cause_data(const Cause *cause, const Words *names)
{
    json_t *data = json_pack("{sssb}", "mark", mark_info[mark_of(&cause->simplest)].name,
                             "unexpected", is_unexpected(&cause->simplest));
    /* An id makes an address that later reports understand too. */
    json_object_set_new(data, "address",
                        is_excused_bug(cause) ? shown(cause->bug.id)
                                              : json_sprintf("%zu", cause->rank + 1));
    set_count(data, "kind", cause_kind(cause));
    set_count(data, "count", cause->count);
    set_count(data, "simplest", position_of(names, cause->simplest.name));
    set_described(data, "title", describe_title, cause);
    set_described(data, "origin", describe_origin, cause);
    set_described(data, "explanation", describe_explanation, cause);
    set_described(data, "statuses", describe_statuses, cause);
    set_described(data, "members", describe_members, cause);
    return data;
}

static json_t *causes_data(const CauseSet *causes, const Words *names)
{
    json_t *list = json_array();
    for (size_t i = 0; i < causes->count; i++)
        json_array_append_new(list, cause_data(causes->items[i], names));
    return list;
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
    static const Mark marks[STANDING_COUNT] = {[STANDING_RIGHT] = MARK_PASS,
                                               [STANDING_UNSETTLED] = MARK_UNJUDGED,
                                               [STANDING_KNOWN] = MARK_KNOWN,
                                               [STANDING_WRONG] = MARK_WRONG};
    const Summary *summary = &run->summary;
    Text standing = {0}, verdict = {0}, asides = {0}, bugs = {0};
    describe_bug_count(&bugs, &summary->causes);
    describe_standing(&standing, summary, run_is_whole(run));
    describe_verdict(&verdict, summary, run_is_whole(run));
    describe_asides(&asides, summary);
    json_t *gaps = json_array();
    for (size_t i = 0; i < run->gaps.count; i++)
        json_array_append_new(gaps, shown(run->gaps.items[i]));
    json_t *data =
        json_pack("{sssssbsosososososo}", "label", run->label, "mark",
                  mark_info[marks[summary_standing(summary, run_is_whole(run))]].name, "emulated",
                  run->header.device.emulated, "standing", taken(&standing), "verdict",
                  taken(&verdict), "asides", taken(&asides), "gaps", gaps, "causes",
                  causes_data(&summary->causes, names), "families", families_data(summary));
    json_object_set_new(data, "bugs", taken(&bugs));
    json_object_update_new(data, identity_data(&run->header));
    json_object_update_new(data, cases_data(run, names, budget));
    return data;
}

static json_t *vocabulary_data(void)
{
    json_t *marks = json_object(), *kinds = json_array();
    for (const MarkInfo *mark = mark_info; mark < mark_info + MARK_COUNT; mark++)
        json_object_set_new(marks, mark->name,
                            json_pack("{ssss}", "symbol", mark->symbol, "meaning", mark->meaning));
    for (CauseKind kind = 0; kind < CAUSE_SKIP; kind++)
        json_array_append_new(kinds, json_pack("{sssb}", "heading", cause_headings[kind], "own",
                                               kind <= CAUSE_KNOWN));
    return json_pack("{sssoso}", "notice", NOT_CONFORMANCE, "marks", marks, "kinds", kinds);
}

json_t *page_data(const RunSet *set)
{
    Arena arena = {0};
    Words names = all_names(&arena, set);
    json_t *data = vocabulary_data(), *runs = json_array();
    json_object_set_new(data, "runs", runs);
    add_names(data, &names);
    for (size_t i = 0; i < set->count; i++)
        json_array_append_new(runs, run_data(&set->runs[i], &names, EVIDENCE_BYTES / set->count));
    arena_free(&arena);
    return data;
}
