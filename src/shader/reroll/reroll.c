#include "shader/reroll/reroll.h"

#include "base/text.h"
#include "shader/reroll/loop.h"

#include <stdlib.h>

/* A loop costs about as much as two accesses. */
enum { FEWEST_ELEMENTS = 3 };

/* Members of a run, by rising offset, that one loop reaches. */
typedef struct {
    const AccessRun *run;
    const RunMember *first, *end;
    AccessLoop loop;
} AccessStretch;

bool worth_rerolling(Batch batch, const DeviceCaps *caps)
{
    return batch.count > 1 && starts_with(caps->id, "lavapipe-");
}

static uint32_t trip_of(const AccessStretch *stretch, const RunMember *member)
{
    return (member->offset - stretch->first->offset) / stretch->loop.step;
}

/* Loads of one element stay one value, since compilers match patterns on that. */
static void reroll_loads(SpirvModule *module, const AccessStretch *stretch)
{
    uint32_t elements = call_load_loop(module, stretch->run->place, stretch->loop);
    for (const RunMember *member = stretch->first; member < stretch->end; member++) {
        SpirvOp *load = member->op;
        load->dropped = true;
        spirv_insert(module, load, SpvOpCompositeExtract,
                     SPIRV_WORDS(load->type, load->id, elements, trip_of(stretch, member)));
    }
}

static uint32_t add_zeroed_variable(SpirvModule *module, SpirvOp *function, uint32_t type)
{
    uint32_t pointer =
        spirv_declare(module, SpvOpTypePointer, 0, SPIRV_WORDS(SpvStorageClassFunction, type));
    uint32_t zero = spirv_declare(module, SpvOpConstantNull, type, (Spirv){0});
    return spirv_emit(module, spirv_first_block(function) + 1, SpvOpVariable, pointer,
                      SPIRV_WORDS(SpvStorageClassFunction, zero));
}

/* Variables take the values to the loop, with a mask of the stores that the invocation reached,
 * which it returns. */
static uint32_t carry_values(SpirvModule *module, const AccessStretch *stretch, uint32_t *values)
{
    SpirvOp *place = stretch->run->place;
    uint32_t word = spirv_type_id(module, (ValueType){SCALAR_U32, 1}),
             type = stretch->loop.value_type;
    uint32_t reached = add_zeroed_variable(module, place->function, word);
    for (const RunMember *member = stretch->first; member < stretch->end; member++) {
        uint32_t trip = trip_of(stretch, member);
        uint32_t variable = add_zeroed_variable(module, place->function, type);
        uint32_t before = spirv_emit(module, member->op, SpvOpLoad, word, SPIRV_WORDS(reached));
        uint32_t after = spirv_emit(module, member->op, SpvOpBitwiseOr, word,
                                    SPIRV_WORDS(before, spirv_number(module, 1u << trip)));
        spirv_insert(module, member->op, SpvOpStore, SPIRV_WORDS(reached, after));
        spirv_insert(module, member->op, SpvOpStore, SPIRV_WORDS(variable, values[trip]));
        values[trip] = spirv_emit(module, place, SpvOpLoad, type, SPIRV_WORDS(variable));
    }
    return spirv_emit(module, place, SpvOpLoad, word, SPIRV_WORDS(reached));
}

static void reroll_stores(SpirvModule *module, const AccessStretch *stretch, RerollReach reach)
{
    uint32_t values[MOST_TRIPS] = {0}, all = 0;
    for (const RunMember *member = stretch->first; member < stretch->end; member++) {
        member->op->dropped = true;
        values[trip_of(stretch, member)] = spirv_word(member->op, 2);
        all |= 1u << trip_of(stretch, member);
    }
    uint32_t mask =
        reach == WITHIN_BLOCK ? spirv_number(module, all) : carry_values(module, stretch, values);
    call_store_loop(module, stretch->run->place, stretch->loop, mask, values);
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static AccessStretch longest_stretch(const AccessRun *run, const RunMember *first)
{
    AccessStretch stretch = {run, first, first + 1, {run->chain, .trips = 1}};
    for (; stretch.end < run->members + run->count; stretch.end++) {
        uint32_t span = stretch.end->offset - first->offset;
        uint32_t step = common_divisor(span, stretch.loop.step);
        if (step && span / step >= MOST_TRIPS)
            break;
        stretch.loop.step = step;
        stretch.loop.trips = step ? span / step + 1 : 1;
    }
    return stretch;
}

static int by_offset(const void *left, const void *right)
{
    const RunMember *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* The members must be sorted. */
static size_t count_elements(const RunMember *first, const RunMember *end)
{
    size_t count = 1;
    while (++first < end)
        count += first->offset != first[-1].offset;
    return count;
}

static void reroll_run(SpirvModule *module, const AccessRun *run, RerollReach reach)
{
    qsort(run->members, run->count, sizeof *run->members, by_offset);
    const RunMember *first = run->members, *end = first + run->count;
    bool loads = first->op->code == SpvOpLoad;
    if (!loads && count_elements(first, end) < run->count) /* then their order matters */
        return;
    for (AccessStretch stretch; first < end; first = stretch.end) {
        stretch = longest_stretch(run, first);
        if (count_elements(first, stretch.end) < FEWEST_ELEMENTS)
            continue;
        stretch.loop.value_type = spirv_word(spirv_definition(module, run->chain->type), 3);
        stretch.loop.first_index = spirv_emit(
            module, run->place, SpvOpIAdd, spirv_type_id(module, (ValueType){SCALAR_U32, 1}),
            SPIRV_WORDS(run->base, spirv_number(module, first->offset - run->base_offset)));
        if (loads)
            reroll_loads(module, &stretch);
        else
            reroll_stores(module, &stretch, reach);
    }
}

Spirv reroll_accesses(Arena *arena, Spirv spirv, RerollReach reach)
{
    SpirvModule *module = spirv_parse(arena, spirv, &(Error){0});
    if (!module)
        return spirv;
    AccessRuns runs = find_access_runs(module, reach);
    for (size_t i = 0; i < runs.count; i++)
        reroll_run(module, &runs.items[i], reach);
    return spirv_assemble(module);
}
