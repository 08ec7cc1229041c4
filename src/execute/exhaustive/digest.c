#include "execute/exhaustive/digest.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BLOCKS_A_TURN = 4 };

static void fold_trial(const Sweep *sweep, const LaneValues *results, uint32_t *digests)
{
    for (unsigned half = 0; half < (sweep_is_wide(sweep) ? 2 : 1); half++)
        for (unsigned c = 0; c < sweep->step->type.width; c++) {
            uint32_t *row = digests + sweep_word_index(sweep, half, c, 0);
            for (unsigned lane = 0; lane < sweep->lanes; lane++)
                row[lane] = digest_fold(row[lane], (uint32_t)(results->at[c][lane] >> 32 * half));
        }
}

void digest_plainly(const Sweep *sweep, uint32_t block, uint32_t *digests)
{
    SweepRun run;
    SweepTrial trial;
    for (size_t i = 0; i < sweep_words(sweep); i++)
        digests[i] = DIGEST_START;
    for (uint32_t number = block * BLOCK_RUNS; number < (block + 1) * BLOCK_RUNS; number++) {
        sweep_run(sweep, number, &run);
        for (unsigned low_byte = 0; low_byte < RUN_TRIALS; low_byte++) {
            sweep_trial(sweep, &run, low_byte, &trial);
            fold_trial(sweep, &trial.expected.value, digests);
        }
    }
}

void digest_block(const Sweep *sweep, uint32_t block, uint32_t *digests)
{
    const DigestKernel *kernel = digest_kernels;
    while (!kernel->usable())
        kernel++;
    bool of_pairs = block < sweep->pair_runs / BLOCK_RUNS;
    (of_pairs ? digest_plainly : kernel->digest)(sweep, block, digests);
}

typedef struct {
    const Sweep *sweep;
    uint32_t first;
    const uint32_t *actual;
    atomic_uint next;
    atomic_uint right; /* sinks to the first wrong block */
} DigestSearch;

static bool block_is_right(const DigestSearch *search, uint32_t index)
{
    uint32_t expected[MAX_RESULT_WORDS] = {0};
    size_t words = sweep_words(search->sweep);
    digest_block(search->sweep, search->first + index, expected);
    return memcmp(expected, search->actual + index * words, words * sizeof *expected) == 0;
}

static void note_wrong_block(DigestSearch *search, uint32_t index)
{
    unsigned right = search->right;
    while (index < right && !atomic_compare_exchange_weak(&search->right, &right, index))
        continue;
}

static void *search_blocks(void *context)
{
    DigestSearch *search = context;
    for (uint32_t start;
         (start = atomic_fetch_add(&search->next, BLOCKS_A_TURN)) < search->right;) {
        uint32_t end = MIN(start + BLOCKS_A_TURN, search->right);
        for (uint32_t index = start; index < end; index++)
            if (!block_is_right(search, index))
                note_wrong_block(search, index);
    }
    return NULL;
}

/* A thread that can't be started only costs speed. */
uint32_t count_right_blocks(const Sweep *sweep, uint32_t first, uint32_t count,
                            const uint32_t *actual, unsigned threads)
{
    DigestSearch search = {sweep, first, actual, 0, count};
    unsigned wanted = MIN(threads, count / BLOCKS_A_TURN), started = 0;
    pthread_t *helpers = xcalloc(wanted + 1, sizeof *helpers);
    while (started + 1 < wanted && !pthread_create(&helpers[started], NULL, search_blocks, &search))
        started++;
    search_blocks(&search);
    while (started)
        pthread_join(helpers[--started], NULL);
    free(helpers);
    return search.right;
}
