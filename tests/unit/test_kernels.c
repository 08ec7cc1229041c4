/* The oracle runs a kernel's own code, so only this shows that it is the algorithm that it says. */
#include <math.h>
#include <stdlib.h>

#include "cases/selection.h"
#include "on_oracle.h"

enum { WORKGROUP = 128 };

static Arena kept;

/* What belongs at `at`, where `first` starts the subgroup. */
typedef uint32_t Reference(const uint32_t *source, unsigned first, unsigned at, unsigned size);

static uint32_t sum(const uint32_t *source, unsigned first, unsigned last)
{
    uint32_t total = 0;
    while (first <= last)
        total += source[first++];
    return total;
}

/* The key that has `at - first` others before it in a stable order of the bits in `mask`. */
static uint32_t sorted(const uint32_t *source, unsigned first, unsigned at, unsigned size,
                       uint32_t mask)
{
    for (unsigned i = first;; i++) {
        unsigned place = first;
        for (unsigned j = first; j < first + size; j++)
            place += (source[j] & mask) < (source[i] & mask) + (uint64_t)(j < i);
        if (place == at)
            return source[i];
    }
}

static unsigned segment_start(const uint32_t *source, unsigned first, unsigned at)
{
    while (at > first && source[at] >= source[at - 1])
        at--;
    return at;
}

static uint32_t pivoted(const uint32_t *source, unsigned first, unsigned at, unsigned size)
{
    unsigned pivot = first;
    for (unsigned i = first; i < first + size; i++)
        pivot = source[i] > source[pivot] ? i : pivot;
    return source[at == first ? pivot : at == pivot ? first : at];
}

#define REFERENCE(name, value)                                                                     \
    static uint32_t name(const uint32_t *source, __attribute__((unused)) unsigned first,           \
                         unsigned at __attribute__((unused)),                                      \
                         __attribute__((unused)) unsigned size)                                    \
    {                                                                                              \
        return value;                                                                              \
    }
REFERENCE(total, sum(source, first, first + size - 1))
REFERENCE(prefix, sum(source, first, at))
REFERENCE(workgroup_prefix, sum(source, at - at % WORKGROUP, at))
REFERENCE(segment_prefix, sum(source, segment_start(source, first, at), at))
REFERENCE(by_digit, sorted(source, first, at, size, 15))
REFERENCE(by_value, sorted(source, first, at, size, UINT32_MAX))
REFERENCE(transposed, source[at - at % 16 + at % 4 * 4 + at / 4 % 4])
REFERENCE(exchanged,
          source[at] + 2 * source[first + (at + 1) % size] + source[first + (at + 2) % size])

static OracleRun run_kernel(Arena *arena, const char *name, unsigned size)
{
    Error error;
    const Case *kernel = find_case(arena, NULL, arena_printf(arena, "kernel.%s", name), &error);
    assert_non_null(kernel);
    OracleRun oracle = run_on_oracle(arena, kernel, size);
    assert_int_equal(oracle.run->end, MACHINE_FINISHED);
    assert_int_equal(oracle.run->unspecified + oracle.run->advisory, 0);
    return oracle;
}

TEST(each_element_is_what_the_kernel_says)
{
    static const struct {
        const char *name;
        Reference *reference;
    } kernels[] = {
        {"butterfly.u32", total},
        {"butterfly-scan.u32", prefix},
        {"shuffle-scan.u32", prefix},
        {"workgroup-scan.u32", workgroup_prefix},
        {"segmented-scan.u32", segment_prefix},
        {"radix-rank.u32", by_digit},
        {"bitonic-sort.u32", by_value},
        {"transpose.u32", transposed},
        {"argmax.u32", pivoted},
        {"shared-exchange.u32", exchanged},
        {"buffer-exchange.u32", exchanged},
    };
    for (size_t k = 0; k < COUNT_OF(kernels); k++)
        for (unsigned size = 4; size <= 64; size *= 16) {
            OracleRun oracle = run_kernel(&kept, kernels[k].name, size);
            const uint32_t *source = oracle_buffer(&oracle, "Input"),
                           *target = oracle_buffer(&oracle, "Output");
            for (unsigned at = 0; at < PATTERN_PERIOD; at++)
                if (target[at] != kernels[k].reference(source, at - at % size, at, size))
                    fail_msg("%s at size %u, element %u", kernels[k].name, size, at);
        }
}

TEST(compaction_keeps_and_the_histogram_counts)
{
    OracleRun compaction = run_kernel(&kept, "compaction.u32", 16);
    OracleRun histogram = run_kernel(&kept, "histogram.u32", 16);
    const uint32_t *source = oracle_buffer(&compaction, "Input");
    uint32_t bins[8] = {0}, count = 0, kept_sum = 0;
    for (unsigned at = 0; at < PATTERN_PERIOD; at++) {
        bins[source[at] & 7]++;
        count += source[at] > 1;
        kept_sum += source[at] > 1 ? source[at] : 0;
    }
    assert_memory_equal(oracle_buffer(&histogram, "Bins"), bins, sizeof bins);
    assert_memory_equal(oracle_buffer(&compaction, "Count"), &count, sizeof count);
    assert_int_equal(sum(oracle_buffer(&compaction, "Output"), 0, count - 1), kept_sum);
}

TEST(softmax_gives_each_element_its_share)
{
    enum { SIZE = 8, ROW = 4 * SIZE };
    OracleRun oracle = run_kernel(&kept, "softmax.f32", SIZE);
    const float *source = oracle_buffer(&oracle, "Input"),
                *target = oracle_buffer(&oracle, "Output");
    for (unsigned at = 0; at < PATTERN_PERIOD; at++) {
        float whole = 0;
        for (unsigned i = 0; i < ROW; i++)
            whole += expf(source[at - at % ROW + i]);
        assert_true(fabsf(target[at] - expf(source[at]) / whole) < 1e-5f);
    }
}

static void count_beat(void *beats, Stage stage)
{
    *(unsigned *)beats += stage == STAGE_ORACLE;
}

/* Otherwise a long run on the oracle would be taken for a hang. */
TEST(the_supervisor_hears_from_the_oracle_at_each_workgroup)
{
    Arena arena = {0};
    OracleRun oracle = run_kernel(&arena, "histogram.u32", 32);
    MachineDispatch dispatch = shader_dispatch(&arena, &oracle.prepared, 32, NULL);
    assert_true(dispatch.groups[0] > 1);
    unsigned beats = 0;
    Executor executor = {.on_stage = count_beat, .context = &beats};
    shader_run_on_oracle(&executor, &arena, &oracle.prepared, dispatch);
    assert_int_equal(beats, 1 + dispatch.groups[0]);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_element_is_what_the_kernel_says),
        cmocka_unit_test(compaction_keeps_and_the_histogram_counts),
        cmocka_unit_test(softmax_gives_each_element_its_share),
        cmocka_unit_test(the_supervisor_hears_from_the_oracle_at_each_workgroup),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&kept);
    return failed;
}
