#include "execute/exhaustive/checkpoint.h"

#include "base/file.h"
#include "base/os/cores.h"
#include "base/text.h"
#include "execute/exhaustive/sweep.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 1 << 20 };

/* Arrays are indexed by the logarithm of the subgroup size. */
typedef struct {
    const Case *subject;
    uint32_t blocks[MAX_SIZES];
    atomic_uint done[MAX_SIZES];
    bool finished;
} CaseProgress;

struct Checkpoint {
    atomic_uint threads;
    unsigned cores, jobs;
    size_t count, unfinished;
    CaseProgress entries[];
};

static size_t bytes_for(size_t count)
{
    return sizeof(Checkpoint) + count * sizeof(CaseProgress);
}

Checkpoint *checkpoint_create(BatchList batches, Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < batches.count; i++)
        count += batches.items[i].count;
    Checkpoint *checkpoint =
        mmap(NULL, bytes_for(count), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (checkpoint == MAP_FAILED) {
        error_set(error, "can't share memory with the workers: %s", strerror(errno));
        return NULL;
    }
    for (size_t i = 0; i < batches.count; i++)
        for (size_t c = 0; c < batches.items[i].count; c++)
            checkpoint->entries[checkpoint->count++].subject = batches.items[i].items[c];
    checkpoint->unfinished = count;
    return checkpoint;
}

void checkpoint_destroy(Checkpoint *checkpoint)
{
    munmap(checkpoint, bytes_for(checkpoint->count));
}

static CaseProgress *entry_named(Checkpoint *checkpoint, const char *name)
{
    for (size_t i = 0; i < checkpoint->count; i++)
        if (strcmp(checkpoint->entries[i].subject->name, name) == 0)
            return &checkpoint->entries[i];
    return NULL;
}

atomic_uint *checkpoint_blocks_done(Checkpoint *checkpoint, const Case *subject, unsigned size)
{
    return &entry_named(checkpoint, subject->name)->done[__builtin_ctz(size)];
}

unsigned checkpoint_threads(const Checkpoint *checkpoint)
{
    return checkpoint->threads;
}

/* The last few cases get the cores of the workers that have nothing left to do. */
static void share_cores(Checkpoint *checkpoint)
{
    size_t busy = MAX(MIN(checkpoint->jobs, checkpoint->unfinished), 1);
    checkpoint->threads = (unsigned)MAX(checkpoint->cores / busy, 1);
}

void checkpoint_start(Checkpoint *checkpoint, const DeviceCaps *caps, unsigned jobs)
{
    checkpoint->cores = allowed_cores();
    checkpoint->jobs = jobs;
    share_cores(checkpoint);
    for (CaseProgress *entry = checkpoint->entries; entry < checkpoint->entries + checkpoint->count;
         entry++) {
        unsigned sizes[MAX_SIZES];
        size_t count = sweep_sizes(entry->subject, caps, sizes);
        for (size_t i = 0; i < count; i++) {
            Sweep sweep = sweep_plan(entry->subject, sizes[i], 0);
            entry->blocks[__builtin_ctz(sizes[i])] = sweep_blocks(&sweep);
        }
    }
}

void checkpoint_finish_case(Checkpoint *checkpoint, const char *name)
{
    CaseProgress *entry = entry_named(checkpoint, name);
    if (!entry || entry->finished)
        return;
    entry->finished = true;
    checkpoint->unfinished--;
    share_cores(checkpoint);
}

static uint64_t count_blocks(const Checkpoint *checkpoint, bool only_done)
{
    uint64_t blocks = 0;
    for (const CaseProgress *entry = checkpoint->entries;
         entry < checkpoint->entries + checkpoint->count; entry++)
        for (unsigned s = 0; s < MAX_SIZES; s++)
            blocks += only_done && !entry->finished ? entry->done[s] : entry->blocks[s];
    return blocks;
}

double checkpoint_share_done(const Checkpoint *checkpoint)
{
    return (double)count_blocks(checkpoint, true) / (double)MAX(count_blocks(checkpoint, false), 1);
}

static void describe_size(const Checkpoint *checkpoint, unsigned log_size, Text *text)
{
    for (const CaseProgress *entry = checkpoint->entries;
         entry < checkpoint->entries + checkpoint->count; entry++) {
        if (!entry->blocks[log_size])
            continue;
        Sweep sweep = sweep_plan(entry->subject, 1u << log_size, 0);
        if (!sweep.mask_runs)
            continue;
        sweep.pair_runs = 0;
        text_printf(text, "\nAt size %u: ", sweep.lanes);
        sweep_describe(&sweep, text);
        return;
    }
}

void checkpoint_describe(const Checkpoint *checkpoint, Text *text)
{
    text_printf(text, "%s trials in all",
                figure(count_blocks(checkpoint, false) * BLOCK_TRIALS).text);
    for (unsigned log_size = 0; log_size < MAX_SIZES; log_size++)
        describe_size(checkpoint, log_size, text);
}

static json_t *progress_as_json(const Checkpoint *checkpoint)
{
    json_t *list = json_array();
    for (const CaseProgress *entry = checkpoint->entries;
         entry < checkpoint->entries + checkpoint->count; entry++)
        for (unsigned s = 0; s < MAX_SIZES; s++)
            if (!entry->finished && entry->done[s])
                json_array_append_new(list,
                                      json_pack("{ss si sI}", "case", entry->subject->name, "size",
                                                1 << s, "blocks", (json_int_t)entry->done[s]));
    return list;
}

bool checkpoint_save(const Checkpoint *checkpoint, const char *path, Error *error)
{
    Arena arena = {0};
    const char *draft = arena_printf(&arena, "%s.new", path);
    json_t *list = progress_as_json(checkpoint);
    bool saved = json_array_size(list)
                     ? json_dump_file(list, draft, 0) == 0 && rename(draft, path) == 0
                     : unlink(path) == 0 || errno == ENOENT;
    if (!saved)
        error_set(error, "%s: %s", path, strerror(errno));
    json_decref(list);
    arena_free(&arena);
    return saved;
}

/* NULL unless the item fits a sweep of this run. */
static atomic_uint *place_of_item(Checkpoint *checkpoint, json_t *item, json_int_t *blocks)
{
    const char *name;
    json_int_t size;
    if (json_unpack(item, "{ss sI sI}", "case", &name, "size", &size, "blocks", blocks) != 0)
        return NULL;
    CaseProgress *entry = entry_named(checkpoint, name);
    for (unsigned s = 0; entry && s < MAX_SIZES; s++)
        if (size == 1 << s && *blocks >= 0 && *blocks <= entry->blocks[s])
            return &entry->done[s];
    return NULL;
}

static bool take_progress(Checkpoint *checkpoint, json_t *list, const char *path, Error *error)
{
    json_int_t blocks;
    if (!json_is_array(list))
        return error_set(error, "%s: not a list", path);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!place_of_item(checkpoint, json_array_get(list, i), &blocks))
            return error_set(error, "%s: item %zu is not from this run", path, i + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        atomic_uint *done = place_of_item(checkpoint, json_array_get(list, i), &blocks);
        *done = (unsigned)blocks;
    }
    return true;
}

bool checkpoint_load(Checkpoint *checkpoint, const char *path, Error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    Arena arena = {0};
    json_error_t syntax;
    const char *text = file_read_text(&arena, path, MAX_FILE_BYTES, error);
    json_t *list = text ? json_loads(text, 0, &syntax) : NULL;
    if (text && !list)
        error_set(error, "%s:%d: %s", path, syntax.line, syntax.text);
    bool loaded = list && take_progress(checkpoint, list, path, error);
    json_decref(list);
    arena_free(&arena);
    return loaded;
}
