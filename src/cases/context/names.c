#include "cases/context/names.h"

#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "ir/name_prefixes.h"

/* Beside its 32-bit types, one in this many pairs of an operation and a row has another width. */
enum { OTHER_WIDTH_ODDS = 16 };
/* A `sampled` operation differs little from another, and has one in this many rows. */
enum { SAMPLING_ODDS = 4 };

static const char *const side_names[SIDE_COUNT] = {"from-", "lane-", "into-", "at-", "with-"};

const char *context_name(Arena *arena, const ContextUse *use, ContextSide side)
{
    return arena_printf(arena, CONTEXT_PREFIX "%s.%s.%s%s", use->operation->name,
                        scalar_info[use->scalar].name, side_names[side], use->rows[side]->name);
}

static const Case *make_case(Arena *arena, ContextUse use, ContextSide side, const ContextRow *row)
{
    use.rows[side] = row;
    Case *made = ARENA_NEW(arena, Case, 1);
    *made =
        (Case){context_name(arena, &use, side), .context = arena_copy(arena, &use, 1, sizeof use)};
    made->setting.floats = row->kind.tags & TAG_PRESERVED ? FLOATS_PRESERVED : FLOATS_RELAXED;
    if (row->kind.tags & TAG_MAXIMAL)
        made->setting.reconvergence = RECONVERGE_MAXIMAL;
    return made;
}

static ScalarSet scalars_taken(const ContextOperation *operation, ContextSide side,
                               const ContextRow *row)
{
    ScalarSet taken = 0;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        taken |=
            context_takes(&(ContextUse){operation, scalar}, side, row) ? SCALAR_BIT(scalar) : 0;
    return taken;
}

/* One type for each opcode that the operation can be, and those that the row is about. */
static ScalarSet standard_scalars(const ContextOperation *operation, ContextSide side,
                                  const ContextRow *row, ScalarSet taken)
{
    const ScalarSet u32 = SCALAR_BIT(SCALAR_U32), i32 = SCALAR_BIT(SCALAR_I32);
    const ScalarSet usual = u32 | i32 | SCALAR_BIT(SCALAR_F32) | BOOLS;
    bool about_operand = side != SIDE_CONSUMER || operation->result == RESULT_SAME;
    ScalarSet chosen = usual & ~(taken & u32 && !(operation->kind.tags & TAG_SIGNS) ? i32 : 0);
    chosen |= about_operand ? row->kind.named : 0;
    Random random = random_stream(random_stream(side, operation->name).state, row->name);
    if (operation->kind.tags & TAG_SAMPLED && !(row->kind.tags & TAG_ALWAYS) && side != SIDE_LANE &&
        !random_one_in(&random, SAMPLING_ODDS))
        return 0;
    if (taken & ~usual && random_one_in(&random, OTHER_WIDTH_ODDS))
        chosen |= SCALAR_BIT(random_lane(&random, taken & ~usual));
    return chosen & taken;
}

static void add_row(Arena *arena, const ContextOperation *operation, ContextSide side,
                    const ContextRow *row, Depth depth, CaseList *cases)
{
    ScalarSet scalars = scalars_taken(operation, side, row);
    if (depth != DEPTH_FULL)
        scalars = standard_scalars(operation, side, row, scalars);
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (scalars & SCALAR_BIT(scalar))
            *ARENA_PUSH(arena, cases->items, cases->count) =
                make_case(arena, (ContextUse){operation, scalar}, side, row);
}

CaseList context_cases(Arena *arena, Depth depth)
{
    const ContextTable *table = context_table();
    CaseList cases = {0};
    for (size_t op = 0; depth != DEPTH_EXHAUSTIVE && op < table->operation_count; op++)
        for (ContextSide side = 0; side < SIDE_COUNT; side++)
            for (size_t i = 0; i < table->sides[side].count; i++)
                add_row(arena, &table->operations[op], side, &table->sides[side].items[i], depth,
                        &cases);
    return cases;
}

static const Case *case_with_row(Arena *arena, ContextUse use, const char *field)
{
    for (ContextSide side = 0; side < SIDE_COUNT; side++) {
        const ContextRows *rows = &context_table()->sides[side];
        const char *name = after_prefix(field, side_names[side]);
        for (const ContextRow *row = rows->items; name && row < rows->items + rows->count; row++)
            if (same_text(row->name, name) && context_takes(&use, side, row))
                return make_case(arena, use, side, row);
    }
    return NULL;
}

const Case *context_case_named(Arena *arena, const char *name, Error *error)
{
    const ContextTable *table = context_table();
    char *rest = arena_strdup(arena, name + strlen(CONTEXT_PREFIX));
    const char *operation = strsep(&rest, "."), *scalar = strsep(&rest, ".");
    ContextUse use = {.scalar = SCALAR_COUNT};
    for (size_t i = 0; i < table->operation_count; i++)
        if (same_text(table->operations[i].name, operation))
            use.operation = &table->operations[i];
    for (Scalar each = 0; each < SCALAR_COUNT; each++)
        if (same_text(scalar_info[each].name, scalar))
            use.scalar = each;
    const Case *made = NULL;
    if (!rest)
        error_set(error, "a context is named " CONTEXT_PREFIX "OPERATION.TYPE.CONTEXT");
    else if (!use.operation)
        error_set(error, "there is no operation '%s'", operation);
    else if (use.scalar == SCALAR_COUNT)
        error_set(error, "there is no scalar type '%s'", scalar);
    else if (!(made = case_with_row(arena, use, rest)))
        error_set(error, "%s of %s has no context '%s'", operation, scalar, rest);
    return made;
}
