/* Finished or unfinished runs read back from their folders, with shards merged. */
#pragma once

#include "base/error.h"
#include "report/summary.h"

enum { RUN_SEARCH_DEPTH = 3 }; /* levels of subfolders searched for results */

typedef struct {
    const CaseResult *result;
    const Cause *const *causes; /* none for a pass */
    size_t cause_count;
} RunCase;

typedef struct {
    const char *path;
    unsigned number;
    size_t case_count; /* once it has finished */
} ShardFile;

typedef struct {
    RunHeader header;  /* the first shard's */
    const char *label; /* in [a-z0-9.-], and unique in its set: "lavapipe-22.3.6" */
    RunCase *cases;    /* in run_name_order */
    size_t case_count;
    Summary summary; /* sorted */
    ShardFile *shards;
    size_t shard_count;
    Words gaps; /* a sentence for each way in which the run is not whole */
    bool lacks_shards;
    Score score;
} Run;

typedef struct {
    Run *runs;
    size_t count;
    Arena arena;
} RunSet;

/* A path is a results file, or a folder, which is searched for all of them. A shard or a case
 * that comes twice is an error. Free the set after a failure too. */
bool run_set_load(RunSet *set, const char *const *paths, size_t path_count, Error *error);
void run_set_free(RunSet *set);

/* Of all its runs together. */
Score run_set_score(const RunSet *set);

static inline bool run_is_whole(const Run *run)
{
    return run->gaps.count == 0;
}

/* Like strcmp, with u8 before u16. */
int run_name_order(const char *a, const char *b);
