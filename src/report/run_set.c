#include "report/run_set.h"

#include "report/describe.h"
#include "results/results_file.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int run_name_order(const char *a, const char *b)
{
    return strverscmp(a, b);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void find_files(Arena *arena, const char *folder, unsigned depth, Words *files)
{
    const char *slash = ends_with(folder, "/") ? "" : "/";
    const char *file = arena_printf(arena, "%s%s" RESULTS_FILE_NAME, folder, slash);
    struct stat status;
    if (stat(file, &status) == 0)
        *ARENA_PUSH(arena, files->items, files->count) = file;
    struct dirent **entries = NULL;
    int count = depth ? scandir(folder, &entries, NULL, versionsort) : 0;
    for (int i = 0; i < count; i++) {
        const char *below = arena_printf(arena, "%s%s%s", folder, slash, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && is_folder(below))
            find_files(arena, below, depth - 1, files);
        free(entries[i]);
    }
    free(entries);
}

/* What keeps two shards from being parts of one run, or NULL. */
static const char *shard_difference(const RunHeader *a, const RunHeader *b)
{
    const struct {
        bool same;
        const char *name;
    } checks[] = {
        {same_text(a->device.id, b->device.id) &&
             same_text(a->device.driver_info, b->device.driver_info),
         "driver"},
        {same_text(a->device.name, b->device.name) &&
             a->device.default_size == b->device.default_size,
         "device"},
        {same_text(a->wavects_version, b->wavects_version), "wavects version"},
        {a->seed == b->seed, "seed"},
        {same_text(a->depth, b->depth), "depth"},
        {same_text(a->selection, b->selection), "selection of cases"},
        {same_text(a->case_files, b->case_files), "version of the case files"},
        {a->no_batch == b->no_batch, "choice of --no-batch"},
        {a->validate == b->validate, "choice of --validate"},
        {same_text(a->hlsl_compiler, b->hlsl_compiler), "HLSL compiler"},
        {a->shard_count == b->shard_count, "number of shards"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!checks[i].same)
            return checks[i].name;
    return NULL;
}

static const ShardFile *find_shard(const Run *run, unsigned number)
{
    for (size_t i = 0; i < run->shard_count; i++)
        if (run->shards[i].number == number)
            return &run->shards[i];
    return NULL;
}

/* Only the selector tells two like GPUs in one machine apart, but one GPU may have another index on
 * each runner. So a shard prefers a run with its own selector, and settles for another. */
static Run *run_for(RunSet *set, const ResultsReader *reader, Error *error)
{
    const RunHeader *header = &reader->header;
    Run *chosen = NULL;
    for (size_t i = 0; header->shard_count > 1 && i < set->count; i++) {
        Run *run = &set->runs[i];
        if (shard_difference(&run->header, header))
            continue;
        const ShardFile *twin = find_shard(run, header->shard);
        bool same_selector = same_text(run->header.device.selector, header->device.selector);
        if (twin && same_selector) {
            error_set(error, "shard %u of %u is given twice: %s and %s", header->shard,
                      header->shard_count, twin->path, reader->path);
            return NULL;
        }
        if (!twin && (same_selector || !chosen))
            chosen = run;
    }
    if (!chosen) {
        chosen = ARENA_PUSH(&set->arena, set->runs, set->count);
        chosen->header = *header;
    }
    *ARENA_PUSH(&set->arena, chosen->shards, chosen->shard_count) =
        (ShardFile){reader->path, header->shard, header->case_count};
    return chosen;
}

static void add_gap(Arena *arena, Run *run, Text *sentence)
{
    *ARENA_PUSH(arena, run->gaps.items, run->gaps.count) = text_finish(sentence, arena);
}

static bool read_cases(Arena *arena, Run *run, ResultsReader *reader, Error *error)
{
    CaseResult result;
    ReadStep step;
    while ((step = results_next(reader, arena, &result, error)) == READ_RESULT) {
        ResultCauses causes = summary_add(&run->summary, &result);
        *ARENA_PUSH(arena, run->cases, run->case_count) =
            (RunCase){arena_copy(arena, &result, 1, sizeof result),
                      arena_copy(arena, causes.items, causes.count, sizeof(Cause *)), causes.count};
        score_result(&run->score, &result);
    }
    if (results_unfinished(reader)) {
        Text sentence = {0};
        if (reader->header.shard_count > 1)
            text_printf(&sentence, "Shard %u", reader->header.shard);
        else
            text_add(&sentence, "The run");
        text_printf(&sentence, " is unfinished: %s of %s cases ran.",
                    figure(reader->result_count).text, figure(reader->header.case_count).text);
        add_gap(arena, run, &sentence);
        score_unfinished(&run->score, &reader->header);
    }
    return step == READ_END;
}

static bool load_file(RunSet *set, const char *path, Error *error)
{
    ResultsReader reader;
    if (!results_open(&reader, &set->arena, path, error))
        return false;
    Run *run = run_for(set, &reader, error);
    bool loaded = run && read_cases(&set->arena, run, &reader, error);
    results_close(&reader);
    return loaded;
}

static void note_missing_shards(RunSet *set, Run *run)
{
    enum { MOST_NAMED = 10 };
    size_t missing = run->header.shard_count - run->shard_count;
    if (!missing)
        return;
    Text sentence = {0};
    text_printf(&sentence, "Shard%s", plural(missing));
    for (unsigned number = 1, named = 0; named < MIN(missing, (size_t)MOST_NAMED); number++)
        if (!find_shard(run, number))
            text_printf(&sentence, "%s %u", named++ ? "," : "", number);
    if (missing > MOST_NAMED)
        text_printf(&sentence, " and %zu more", missing - MOST_NAMED);
    text_printf(&sentence, " of %u %s missing.", run->header.shard_count,
                missing > 1 ? "are" : "is");
    for (const Run *other = set->runs; other < set->runs + set->count; other++) {
        const char *difference = shard_difference(&run->header, &other->header);
        if (difference && other->shard_count < other->header.shard_count) {
            text_printf(&sentence, " Other shards were not merged: their %s differs.", difference);
            break;
        }
    }
    add_gap(&set->arena, run, &sentence);
    run->lacks_shards = run->score.lacks_results = true;
}

/* Shards that were cut in different ways can look alike, and still leave cases out. */
static void note_missing_cases(RunSet *set, Run *run)
{
    size_t planned = 0;
    for (size_t i = 0; i < run->shard_count; i++)
        planned += run->shards[i].case_count;
    if (run->lacks_shards || planned >= run->header.selected_count)
        return;
    Text sentence = {0};
    text_printf(&sentence, "The shards cover only %s of the %s selected cases.",
                figure(planned).text, figure(run->header.selected_count).text);
    add_gap(&set->arena, run, &sentence);
    run->lacks_shards = run->score.lacks_results = true;
}

static int compare_cases(const void *a, const void *b)
{
    return run_name_order(((const RunCase *)a)->result->name, ((const RunCase *)b)->result->name);
}

static bool sort_cases(Run *run, Error *error)
{
    if (run->case_count)
        qsort(run->cases, run->case_count, sizeof *run->cases, compare_cases);
    for (size_t i = 1; i < run->case_count; i++)
        if (compare_cases(&run->cases[i - 1], &run->cases[i]) == 0)
            return error_set(error, "%s%s: case %s has two results", run->shards[0].path,
                             run->shard_count > 1 ? " and its other shards" : "",
                             run->cases[i].result->name);
    summary_sort(&run->summary);
    return true;
}

/* Safe as a file's name and in a link. */
static const char *slug(Arena *arena, const char *words)
{
    Text text = {0};
    for (const char *c = words; *c && text.length < 100; c++)
        if (isalnum((unsigned char)*c))
            text_printf(&text, "%s%c",
                        !text.length || isalnum((unsigned char)c[-1]) ? ""
                        : c[-1] == '.'                                ? "."
                                                                      : "-",
                        tolower((unsigned char)*c));
    return text.length ? text_finish(&text, arena) : "device";
}

static const char *driver_label(Arena *arena, const Run *run)
{
    const DeviceCaps *device = &run->header.device;
    return slug(arena, device->id[0] ? device->id : device->name);
}

static const char *folder_name(Arena *arena, const Run *run)
{
    char *folder = arena_strdup(arena, run->shards[0].path), *last = strrchr(folder, '/');
    if (last && strcmp(last + 1, RESULTS_FILE_NAME) == 0)
        *last = '\0';
    return basename(folder);
}

/* Runs of one driver are told apart by their folders, and failing that, by number. */
static const char *choose_label(RunSet *set, size_t index)
{
    Arena *arena = &set->arena;
    const char *label = driver_label(arena, &set->runs[index]);
    for (size_t i = 0; i < set->count; i++)
        if (i != index && strcmp(label, driver_label(arena, &set->runs[i])) == 0) {
            const char *folder = folder_name(arena, &set->runs[index]);
            label = slug(arena, starts_with(folder, label)
                                    ? folder
                                    : arena_printf(arena, "%s %s", label, folder));
            break;
        }
    for (size_t i = 0; i < index; i++)
        if (strcmp(label, set->runs[i].label) == 0)
            label = arena_printf(arena, "%s-%zu", label, index + 1);
    return label;
}

/* Results name their bugs, and the built-in records explain them. */
static bool find_records(RunSet *set, Error *error)
{
    BugList records = {0};
    for (const Run *run = set->runs; run < set->runs + set->count; run++)
        for (size_t i = 0; i < run->summary.causes.count; i++) {
            Cause *cause = run->summary.causes.items[i];
            if (!cause->bug.id)
                continue;
            if (!records.count && !bugs_load_built_in(&records, &set->arena, error))
                return false;
            cause->record = bug_with_id(records, cause->bug.id);
        }
    return true;
}

bool run_set_load(RunSet *set, const char *const *paths, size_t path_count, Error *error)
{
    *set = (RunSet){0};
    Words files = {0};
    for (size_t i = 0; i < path_count; i++) {
        size_t before = files.count;
        if (is_folder(paths[i]))
            find_files(&set->arena, paths[i], RUN_SEARCH_DEPTH, &files);
        else
            *ARENA_PUSH(&set->arena, files.items, files.count) = paths[i];
        if (files.count == before)
            return error_set(error, "%s: no " RESULTS_FILE_NAME " in it or in its subfolders",
                             paths[i]);
    }
    for (size_t i = 0; i < files.count; i++)
        if (!load_file(set, files.items[i], error))
            return false;
    for (size_t i = 0; i < set->count; i++) {
        note_missing_shards(set, &set->runs[i]);
        note_missing_cases(set, &set->runs[i]);
        set->runs[i].label = choose_label(set, i);
        if (!sort_cases(&set->runs[i], error))
            return false;
    }
    return find_records(set, error);
}

Score run_set_score(const RunSet *set)
{
    Score total = {0};
    for (size_t i = 0; i < set->count; i++)
        score_add(&total, &set->runs[i].score);
    return total;
}

void run_set_free(RunSet *set)
{
    for (size_t i = 0; i < set->count; i++)
        summary_free(&set->runs[i].summary);
    arena_free(&set->arena);
    *set = (RunSet){0};
}
