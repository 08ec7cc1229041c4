/* A run's results in memory; results_file.h reads and writes them. Strings live in an arena, and
 * optional ones are NULL when absent. */
#pragma once

#include "base/caps.h"
#include "base/lanes.h"
#include "base/words.h"
#include "ir/shader_case.h"
#include "oracle/verdict.h"

enum { RESULTS_FORMAT = 1 };

/* The only pattern in the header of `wavects fuzz`. */
#define FUZZ_PATTERN "fuzz.*"

/* The first line of results.jsonl: what is needed to repeat the run. */
typedef struct {
    const char *wavects_version, *glslang_version, *spirv_tools_version;
    const char *started; /* ISO 8601, UTC */
    DeviceCaps device;
    uint64_t seed;
    const char *depth;
    const char **patterns;
    size_t pattern_count;
    Words case_lists;          /* --case-list */
    const char *rerun;         /* --rerun */
    const char *cases_folder;  /* --cases */
    const char *hlsl_compiler; /* --hlsl-compiler */
    const char *case_files;    /* a digest of their text, the built-in ones included */
    bool no_batch, validate, strict, fail_fast;
    unsigned timeout;               /* 0 for the default */
    Words baselines, skips, flakes; /* the files' paths */
    const char *known;
    ShaderFlags shader_flags;
    unsigned shard, shard_count; /* 1 of 1 when the run is not sharded */
    const char *selection;       /* a digest of the selected names, the same in every shard */
    size_t selected_count;       /* cases in all shards together */
    size_t case_count;           /* cases in this file once the run has finished */
    const char *program; /* how commands start, as in "./wavects"; optional, and never saved */
} RunHeader;

typedef struct {
    unsigned size;
    Status status;
    CodeCost cost;
    Symptoms symptoms;
} SizeResult;

typedef struct {
    const char *id, *title;
    const char *why_not; /* it doesn't excuse the result; optional */
} BugMention;

typedef struct {
    BugMention *items;
    size_t count;
} BugMentions;

/* Each later line. */
typedef struct {
    const char *name;
    Verdict verdict;      /* that of the worst size, with `lanes` summed over all sizes */
    unsigned worst_size;  /* the size that the verdict and its evidence belong to */
    bool known;           /* known bugs, or the user's --known list, excuse every wrong size */
    bool expected;        /* the user's baseline or flakes file allows for it */
    bool unexpected_pass; /* the user's baseline says that it goes wrong, and it didn't */
    SizeResult sizes[MAX_SIZES];
    size_t size_count;
    double seconds;            /* its share of its batch's time */
    const char *driver_output; /* what the driver printed while the case went wrong */
    const char **batch;        /* set when it goes wrong only beside these cases, itself included */
    size_t batch_count;
    BugMentions bugs;      /* those that excuse it */
    BugMentions resembles; /* those that have its symptoms, but don't excuse it */
} CaseResult;

/* NULL if the case has no result at that size. */
static inline const SizeResult *result_at_size(const CaseResult *result, unsigned size)
{
    for (size_t i = 0; i < result->size_count; i++)
        if (result->sizes[i].size == size)
            return &result->sizes[i];
    return NULL;
}
