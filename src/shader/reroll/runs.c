#include "shader/reroll/runs.h"

typedef struct {
    bool read, written;
    unsigned assignments;
    SpirvOp *assignment;
} VariableUse;

typedef struct {
    SpirvModule *module;
    RerollReach reach;
    VariableUse *uses; /* by id */
    AccessRuns runs;
} RunFinder;

/* The variable that a pointer leads into; 0 if the id is no such pointer. */
static uint32_t root_variable(const SpirvModule *module, uint32_t pointer)
{
    const SpirvOp *op = spirv_definition(module, pointer);
    while (op->code == SpvOpAccessChain)
        op = spirv_definition(module, spirv_word(op, 3));
    return op->code == SpvOpVariable ? op->id : 0;
}

/* Whatever else takes a pointer, such as an atomic or a call, may both read and write. */
static void note_uses(const RunFinder *finder, SpirvOp *op)
{
    if (op->code == SpvOpStore) {
        VariableUse *use = &finder->uses[root_variable(finder->module, spirv_word(op, 1))];
        use->written = true;
        use->assignments++;
        use->assignment = op;
    } else if (op->code == SpvOpLoad) {
        finder->uses[root_variable(finder->module, spirv_word(op, 3))].read = true;
    } else if (op->code != SpvOpAccessChain && op->code != SpvOpLine) {
        for (unsigned word = op->id ? 3 : 1; word < op->count; word++) {
            VariableUse *use = &finder->uses[root_variable(finder->module, op->words[word])];
            use->read = use->written = true;
            use->assignments += 2;
        }
    }
}

static bool has_capability(const SpirvModule *module, SpvCapability capability)
{
    for (const SpirvOp *op = module->ops; op->code == SpvOpCapability; op++)
        if (spirv_word(op, 1) == capability)
            return true;
    return false;
}

/* A module may only load, store and convert a narrow type whose arithmetic it doesn't declare. */
static bool fits_a_phi(const SpirvModule *module, uint32_t type_id)
{
    ValueType type;
    if (!spirv_value_type(module, type_id, &type))
        return false;
    unsigned bits = scalar_info[type.scalar].bits;
    return bits >= 32 ||
           has_capability(module, bits == 8                      ? SpvCapabilityInt8
                                  : scalar_is_float(type.scalar) ? SpvCapabilityFloat16
                                                                 : SpvCapabilityInt16);
}

/* The access chain, if the pointer is to an element of a buffer's array with a uint index. */
static const SpirvOp *element_chain(const SpirvModule *module, uint32_t pointer)
{
    const SpirvOp *chain = spirv_definition(module, pointer);
    const SpirvOp *pointer_type = spirv_definition(module, chain->type);
    uint32_t storage = spirv_word(pointer_type, 2);
    ValueType index;
    bool found =
        chain->code == SpvOpAccessChain && chain->count == 6 &&
        (storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassUniform) &&
        spirv_definition(module, spirv_word(chain, 3))->code == SpvOpVariable &&
        spirv_value_type(module, spirv_definition(module, spirv_word(chain, 5))->type, &index) &&
        index.scalar == SCALAR_U32 && fits_a_phi(module, spirv_word(pointer_type, 3));
    return found ? chain : NULL;
}

static const SpirvOp *operand(const SpirvModule *module, const SpirvOp *op, unsigned word)
{
    return spirv_definition(module, spirv_word(op, word));
}

/* An index is taken as the generators write it: `constant + term + term`, with any part left out.
 * This gives the sum of the first two, or the first term if there is no constant. */
static const SpirvOp *innermost_sum(const SpirvModule *module, const SpirvOp *index)
{
    while (index->code == SpvOpIAdd && operand(module, index, 3)->code != SpvOpConstant)
        index = operand(module, index, 3);
    return index;
}

static uint32_t offset_of(const SpirvModule *module, const SpirvOp *index)
{
    const SpirvOp *sum = innermost_sum(module, index);
    return sum->code == SpvOpIAdd ? spirv_word(operand(module, sum, 3), 3) : 0;
}

static const SpirvOp *without_offset(const SpirvModule *module, const SpirvOp *index)
{
    bool has_one = index->code == SpvOpIAdd && innermost_sum(module, index) == index;
    return has_one ? operand(module, index, 4) : index;
}

/* `a` comes first. */
static bool same_value(const SpirvModule *module, const SpirvOp *a, const SpirvOp *b)
{
    if (a == b || a->code != b->code || a->block != b->block)
        return a == b;
    if (a->code == SpvOpIMul)
        return same_value(module, operand(module, a, 3), operand(module, b, 3)) &&
               same_value(module, operand(module, a, 4), operand(module, b, 4));
    uint32_t variable = spirv_word(a, 3);
    if (a->code != SpvOpLoad || variable != spirv_word(b, 3))
        return false;
    while (a < b && !(a->code == SpvOpStore && spirv_word(a, 1) == variable))
        a++;
    return a == b;
}

static bool differ_by_offset(const SpirvModule *module, const SpirvOp *a, const SpirvOp *b)
{
    if (innermost_sum(module, a) == a || innermost_sum(module, b) == b)
        return same_value(module, without_offset(module, a), without_offset(module, b));
    return same_value(module, operand(module, a, 4), operand(module, b, 4)) &&
           differ_by_offset(module, operand(module, a, 3), operand(module, b, 3));
}

/* The store that gives the index, less its offset, the one value that it has in the function; NULL
 * if there is none. */
static SpirvOp *only_assignment(const RunFinder *finder, const SpirvOp *index)
{
    const SpirvOp *load = without_offset(finder->module, index);
    if (load->code != SpvOpLoad || finder->uses[spirv_word(load, 3)].assignments != 1)
        return NULL;
    SpirvOp *store = finder->uses[spirv_word(load, 3)].assignment;
    return store->block == spirv_first_block(load->function) && store < load &&
                   spirv_word(store, 1) == spirv_word(load, 3)
               ? store
               : NULL;
}

static bool can_join(const SpirvModule *module, const AccessRun *run, const AccessRun *like)
{
    return run->place == like->place && spirv_word(run->chain, 3) == spirv_word(like->chain, 3) &&
           spirv_word(run->chain, 4) == spirv_word(like->chain, 4) &&
           (run->base == like->base || differ_by_offset(module, operand(module, run->chain, 5),
                                                        operand(module, like->chain, 5)));
}

static void add_member(RunFinder *finder, AccessRun like, SpirvOp *op)
{
    const SpirvModule *module = finder->module;
    size_t i = 0;
    while (i < finder->runs.count && !can_join(module, &finder->runs.items[i], &like))
        i++;
    if (i == finder->runs.count)
        *ARENA_PUSH(module->arena, finder->runs.items, finder->runs.count) = like;
    AccessRun *run = &finder->runs.items[i];
    *ARENA_PUSH(module->arena, run->members, run->count) =
        (RunMember){op, offset_of(module, operand(module, like.chain, 5))};
}

/* Compilers fold a conversion into the load before it, and some contexts are there for that. */
static bool is_converted(const SpirvOp *load)
{
    return load[1].code >= SpvOpConvertFToU && load[1].code <= SpvOpBitcast;
}

static void consider_load(RunFinder *finder, SpirvOp *load)
{
    const SpirvOp *chain = element_chain(finder->module, spirv_word(load, 3));
    if (!chain || load->count != 4 || finder->uses[spirv_word(chain, 3)].written ||
        is_converted(load))
        return;
    SpirvOp *assignment = only_assignment(finder, operand(finder->module, chain, 5));
    if (assignment)
        add_member(finder, (AccessRun){chain, assignment + 1, spirv_word(assignment, 2)}, load);
}

/* What ends the block: its branch, or the merge instruction before that. */
static SpirvOp *end_of_block(SpirvOp *op)
{
    while (op[1].block == op->block && op[1].code != SpvOpFunctionEnd &&
           op->code != SpvOpSelectionMerge && op->code != SpvOpLoopMerge)
        op++;
    return op;
}

/* The function's only return, provided that `store` runs at most once before it; otherwise NULL.
 * A loop's blocks stand between its header and its merge block. */
static SpirvOp *return_after(const SpirvModule *module, const SpirvOp *store)
{
    SpirvOp *found = NULL;
    for (SpirvOp *op = store->function; op->code != SpvOpFunctionEnd; op++) {
        bool returns = op->code == SpvOpReturn || op->code == SpvOpReturnValue;
        bool encloses = op->code == SpvOpLoopMerge && op->block < store &&
                        store < spirv_definition(module, spirv_word(op, 1));
        if (encloses || (returns && found))
            return NULL;
        found = returns ? op : found;
    }
    return found;
}

/* lavapipe 22 often crashes where a float from another lane goes into a variable. */
static bool stores_a_float(const SpirvModule *module, const SpirvOp *store)
{
    ValueType type;
    return spirv_value_type(module, operand(module, store, 2)->type, &type) &&
           scalar_is_float(type.scalar);
}

static void consider_store(RunFinder *finder, SpirvOp *store)
{
    const SpirvOp *chain = element_chain(finder->module, spirv_word(store, 1));
    if (!chain || store->count != 3 || finder->uses[spirv_word(chain, 3)].read)
        return;
    const SpirvOp *index = operand(finder->module, chain, 5);
    if (finder->reach == WITHIN_BLOCK) {
        add_member(
            finder,
            (AccessRun){chain, end_of_block(store), index->id, offset_of(finder->module, index)},
            store);
        return;
    }
    SpirvOp *assignment = only_assignment(finder, index),
            *place = return_after(finder->module, store);
    if (assignment && place && !stores_a_float(finder->module, store))
        add_member(finder, (AccessRun){chain, place, spirv_word(assignment, 2)}, store);
}

/* A store that stayed behind might be to the same place as one that moves past it. */
static bool leaves_a_store_behind(const RunFinder *finder, const AccessRun *run)
{
    const SpirvOp *first = run->members->op;
    if (first->code != SpvOpStore)
        return false;
    size_t stores = 0;
    FOR_EACH_OP (op, finder->module)
        stores += op->code == SpvOpStore && op->function == first->function &&
                  (finder->reach == WITHIN_FUNCTION || op->block == first->block) &&
                  root_variable(finder->module, spirv_word(op, 1)) == spirv_word(run->chain, 3);
    return stores > run->count;
}

AccessRuns find_access_runs(SpirvModule *module, RerollReach reach)
{
    RunFinder finder = {module, reach, ARENA_NEW(module->arena, VariableUse, module->bound)};
    FOR_EACH_OP (op, module)
        if (op->block)
            note_uses(&finder, op);
    FOR_EACH_OP (op, module)
        if (op->code == SpvOpLoad && reach == WITHIN_FUNCTION)
            consider_load(&finder, op);
        else if (op->code == SpvOpStore)
            consider_store(&finder, op);
    AccessRuns safe = {finder.runs.items, 0};
    for (size_t i = 0; i < finder.runs.count; i++)
        if (!leaves_a_store_behind(&finder, &finder.runs.items[i]))
            safe.items[safe.count++] = finder.runs.items[i];
    return safe;
}
