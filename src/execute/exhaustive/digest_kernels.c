/* The fast oracle for runs of masks. Integer operators are associative and commutative, so a
 * trial's results are those of its steady lanes and its upper four bits (one of 16 coarse rows)
 * combined with those of its lower four (one of 16 fine rows): one operation a lane, whatever the
 * mode. Every loop is over a tile of 32 lanes, and vectorizes. */
#include "execute/exhaustive/digest.h"
#include "oracle/combine.h"

#define INLINE __attribute__((always_inline)) static inline

enum { TILE_LANES = 32, NIBBLE_BITS = 4, NIBBLE_ROWS = 1 << NIBBLE_BITS };

/* A value for each lane of a tile. The upper halves are used only if the type is wide. */
typedef struct {
    _Alignas(64) uint32_t lower[TILE_LANES];
    uint32_t upper[TILE_LANES];
} Row;

/* Constant at each call, so that each kind of operation gets loops of its own. */
typedef struct {
    Combiner combiner;
    bool wide;
} Kind;

/* One component of a tile's lanes in one run. */
typedef struct {
    const Sweep *sweep;
    const SweepRun *run;
    unsigned first_lane, component;
    uint64_t bias; /* xored into values, so that all comparisons are unsigned */
} Tile;

/* Kept apart even while they are combined, since vectors of 64-bit words would need shuffling. */
typedef struct {
    uint32_t lower, upper;
} Halves;

INLINE Halves halves_of(uint64_t value)
{
    return (Halves){(uint32_t)value, (uint32_t)(value >> 32)};
}

INLINE Halves get(Kind kind, const Row *row, unsigned i)
{
    return (Halves){row->lower[i], kind.wide ? row->upper[i] : 0};
}

INLINE void set(Kind kind, Row *row, unsigned i, Halves value)
{
    row->lower[i] = value.lower;
    if (kind.wide)
        row->upper[i] = value.upper;
}

INLINE Halves choose(bool condition, Halves a, Halves b)
{
    uint32_t mask = -(uint32_t)condition;
    return (Halves){(a.lower & mask) | (b.lower & ~mask), (a.upper & mask) | (b.upper & ~mask)};
}

INLINE Halves extreme(Kind kind, Halves a, Halves b)
{
    bool least = kind.combiner == COMBINE_MIN;
    if (!kind.wide)
        return (Halves){least ? MIN(a.lower, b.lower) : MAX(a.lower, b.lower), 0};
    bool less = (a.upper < b.upper) | ((a.upper == b.upper) & (a.lower < b.lower));
    return least ? choose(less, a, b) : choose(less, b, a);
}

INLINE Halves combine(Kind kind, Halves a, Halves b)
{
    uint32_t lower = (uint32_t)combine_integers(kind.combiner, 0, a.lower, b.lower);
    switch (kind.combiner) {
    case COMBINE_ADD:
        return (Halves){lower, a.upper + b.upper + (lower < a.lower)};
    case COMBINE_MUL:
        return (Halves){lower, halves_of((uint64_t)a.lower * b.lower).upper + a.lower * b.upper +
                                   a.upper * b.lower};
    case COMBINE_MIN:
    case COMBINE_MAX:
        return extreme(kind, a, b);
    default:
        if (combiner_is_bitwise(kind.combiner))
            return (Halves){lower, (uint32_t)combine_integers(kind.combiner, 0, a.upper, b.upper)};
        return halves_of(combine_integers(kind.combiner, 0, (uint64_t)a.upper << 32 | a.lower,
                                          (uint64_t)b.upper << 32 | b.lower));
    }
}

INLINE void fill(Kind kind, Row *row, uint64_t value)
{
    for (unsigned i = 0; i < TILE_LANES; i++)
        set(kind, row, i, halves_of(value));
}

/* The lanes whose results a lane's operand goes into (SPV 3.3.24). */
typedef struct {
    unsigned first, count;
} Reach;

INLINE Reach reach_of(Mode mode, unsigned lane)
{
    if (mode.kind == MODE_CLUSTERED)
        return (Reach){lane & ~(mode.number[0] - 1), mode.number[0]};
    if (mode.kind == MODE_REDUCE)
        return (Reach){0, MAX_LANES};
    return (Reach){lane + (mode.kind == MODE_EXCLUSIVE), MAX_LANES};
}

INLINE void add_lane(Kind kind, const Tile *tile, unsigned lane, Row *row)
{
    Reach reach = reach_of(tile->sweep->step->mode, lane);
    Halves operand = halves_of(tile->run->operand.at[tile->component][lane] ^ tile->bias);
    unsigned offset = tile->first_lane - reach.first;
    for (unsigned i = 0; i < TILE_LANES; i++) {
        Halves before = get(kind, row, i);
        set(kind, row, i, choose(i + offset < reach.count, combine(kind, before, operand), before));
    }
}

/* rows[0] is given. Row n adds by_bit[k] to it for each bit k of n. */
INLINE void spread(Kind kind, const Row *restrict by_bit, Row *restrict rows)
{
    for (unsigned n = 1; n < NIBBLE_ROWS; n++) {
        const Row before = rows[n & (n - 1)], *added = &by_bit[__builtin_ctz(n)];
        for (unsigned i = 0; i < TILE_LANES; i++)
            set(kind, &rows[n], i, combine(kind, get(kind, &before, i), get(kind, added, i)));
    }
}

INLINE void make_rows(Kind kind, const Tile *tile, Row *coarse, Row *fine)
{
    uint64_t identity =
        combiner_identity(kind.combiner, tile->sweep->step->type.scalar) ^ tile->bias;
    Row by_bit[2 * NIBBLE_BITS + 1]; /* the last is SELECT_ALWAYS's */
    for (unsigned k = 0; k < COUNT_OF(by_bit); k++)
        fill(kind, &by_bit[k], identity);
    for (unsigned lane = 0; lane < tile->sweep->lanes; lane++)
        if (tile->run->selector[lane])
            add_lane(kind, tile, lane, &by_bit[__builtin_ctz(tile->run->selector[lane])]);
    fill(kind, &fine[0], identity);
    coarse[0] = by_bit[COUNT_OF(by_bit) - 1];
    spread(kind, by_bit, fine);
    spread(kind, by_bit + NIBBLE_BITS, coarse);
}

/* What turns a combined value into the word that a lane folds. */
typedef struct {
    Row idle; /* for a lane that stays out */
    uint32_t selector[TILE_LANES];
    Halves bias;
    uint32_t ones;
} Finish;

INLINE void fold_trial(Kind kind, const Row *restrict coarse, const Row *restrict fine,
                       const Finish *restrict finish, uint32_t trial, Row *restrict digests)
{
    for (unsigned i = 0; i < TILE_LANES; i++) {
        Halves result = combine(kind, get(kind, coarse, i), get(kind, fine, i));
        result.lower = (result.lower ^ finish->bias.lower) & finish->ones;
        result.upper ^= finish->bias.upper;
        result = choose(finish->selector[i] & trial, result, get(kind, &finish->idle, i));
        Halves digest = get(kind, digests, i);
        set(kind, digests, i,
            (Halves){digest_fold(digest.lower, result.lower),
                     digest_fold(digest.upper, result.upper)});
    }
}

INLINE void fold_run(Kind kind, const Tile *tile, Row *digests)
{
    Row coarse[NIBBLE_ROWS], fine[NIBBLE_ROWS], sums = *digests;
    make_rows(kind, tile, coarse, fine);
    uint64_t ones = scalar_all_ones(tile->sweep->step->type.scalar);
    const uint64_t *operand = tile->run->operand.at[tile->component] + tile->first_lane;
    Finish finish = {.bias = halves_of(tile->bias), .ones = (uint32_t)ones};
    for (unsigned i = 0; i < MIN(tile->sweep->lanes, TILE_LANES); i++) {
        finish.selector[i] = tile->run->selector[tile->first_lane + i];
        set(kind, &finish.idle, i, halves_of(operand[i] ^ ones));
    }
    uint32_t trial = SELECT_ALWAYS;
    for (const Row *a = coarse; a < coarse + NIBBLE_ROWS; a++)
        for (const Row *b = fine; b < fine + NIBBLE_ROWS; b++)
            fold_trial(kind, a, b, &finish, trial++, &sums);
    *digests = sums;
}

INLINE void fold_run_of_width(bool wide, const Tile *tile, Row *digests)
{
#define FOLD_CASE(suffix, ...)                                                                     \
    case COMBINE_##suffix:                                                                         \
        fold_run((Kind){COMBINE_##suffix, wide}, tile, digests);                                   \
        break;
    switch (tile->sweep->step->operation->combiner) {
        COMBINER_TABLE(FOLD_CASE)
    default:
        break;
    }
#undef FOLD_CASE
}

INLINE void fold_tile(const Tile *tile, Row *digests)
{
    if (sweep_is_wide(tile->sweep))
        fold_run_of_width(true, tile, digests);
    else
        fold_run_of_width(false, tile, digests);
}

typedef void FoldFunction(const Tile *tile, Row *digests);

static void store_digests(const Tile *tile, const Row *row, uint32_t *digests)
{
    const Sweep *sweep = tile->sweep;
    for (unsigned half = 0; half < (sweep_is_wide(sweep) ? 2 : 1); half++)
        memcpy(digests + sweep_word_index(sweep, half, tile->component, tile->first_lane),
               half ? row->upper : row->lower, MIN(sweep->lanes, TILE_LANES) * sizeof *digests);
}

static void digest_with(FoldFunction *fold, const Sweep *sweep, uint32_t block, uint32_t *digests)
{
    const Step *step = sweep->step;
    Combiner combiner = step->operation->combiner;
    bool compares = combiner_kind(combiner) == COMBINER_EXTREME;
    SweepRun runs[BLOCK_RUNS];
    for (uint32_t i = 0; i < BLOCK_RUNS; i++)
        sweep_run(sweep, block * BLOCK_RUNS + i, &runs[i]);
    Tile tile = {sweep, .bias = compares ? order_bias(step->type.scalar) : 0};
    for (tile.component = 0; tile.component < step->type.width; tile.component++)
        for (tile.first_lane = 0; tile.first_lane < sweep->lanes; tile.first_lane += TILE_LANES) {
            Row row;
            fill((Kind){.wide = true}, &row, (uint64_t)DIGEST_START << 32 | DIGEST_START);
            for (tile.run = runs; tile.run < runs + BLOCK_RUNS; tile.run++)
                fold(&tile, &row);
            store_digests(&tile, &row, digests);
        }
}

/* Spelled out, since target_clones' resolvers run before a sanitizer is ready, and would leave the
 * tests no way to try each one. */
// NOLINTBEGIN(bugprone-macro-parentheses): `attributes` can't be in parentheses
#define DEFINE_KERNEL(name, attributes, condition)                                                 \
    attributes static void fold_##name(const Tile *tile, Row *digests)                             \
    {                                                                                              \
        fold_tile(tile, digests);                                                                  \
    }                                                                                              \
    static void digest_##name(const Sweep *sweep, uint32_t block, uint32_t *digests)               \
    {                                                                                              \
        digest_with(fold_##name, sweep, block, digests);                                           \
    }                                                                                              \
    static bool has_##name(void)                                                                   \
    {                                                                                              \
        return condition;                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __x86_64__
DEFINE_KERNEL(avx512, __attribute__((target("avx512f,avx512dq"))),
              __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
DEFINE_KERNEL(avx2, __attribute__((target("avx2"))), __builtin_cpu_supports("avx2"))
#endif
DEFINE_KERNEL(baseline, , true)

const DigestKernel digest_kernels[] = {
#ifdef __x86_64__
    {"AVX-512", has_avx512, digest_avx512},
    {"AVX2", has_avx2, digest_avx2},
#endif
    {"baseline", has_baseline, digest_baseline},
};
const size_t digest_kernel_count = COUNT_OF(digest_kernels);
