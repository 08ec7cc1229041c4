/* The digests that a block must give, laid out as sweep_words says. */
#pragma once

#include "execute/exhaustive/sweep.h"

enum { DIGEST_START = 0x243f6a88 };

/* One-to-one in each argument, so a single wrong word always changes the final digest. The
 * multiplication and the shift don't commute, so repeated or swapped errors don't cancel. */
static inline uint32_t digest_fold(uint32_t digest, uint32_t word)
{
    digest = (digest ^ word) * 0x9e3779b1u;
    return digest ^ digest >> 15;
}

/* Asks the plain oracle about each trial. */
void digest_plainly(const Sweep *sweep, uint32_t block, uint32_t *digests);

/* The same for a block of masks, with the loops built for one instruction set. */
typedef struct {
    const char *name;
    bool (*usable)(void);
    void (*digest)(const Sweep *sweep, uint32_t block, uint32_t *digests);
} DigestKernel;

/* The fastest first. Any processor can use the last. */
extern const DigestKernel digest_kernels[];
extern const size_t digest_kernel_count;

/* By the fastest way that there is for this block and this processor. */
void digest_block(const Sweep *sweep, uint32_t block, uint32_t *digests);

/* How many of `count` blocks from `first` on have the right digests, up to the first that doesn't.
 * `actual` holds the device's, block after block. */
uint32_t count_right_blocks(const Sweep *sweep, uint32_t first, uint32_t count,
                            const uint32_t *actual, unsigned threads);
