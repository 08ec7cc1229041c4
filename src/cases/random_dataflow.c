#include "cases/random_dataflow.h"

#include "cases/context/names.h"
#include "cases/context/shader.h"
#include "cases/context/writer.h"

enum { MOST_STATEMENTS = 9, DEEPEST_NESTING = 3, TRIES_FOR_A_USE = 400 };

/* What is promised of the lanes that reach a statement, from most to least. */
typedef enum { LANES_ALL, LANES_REJOIN, LANES_MAY_STAY_APART } LanesAt;

/* A program has one variable of each of its types, `v`. Every statement starts from one of them,
 * and puts its value into one. */
typedef struct {
    Random *random;
    FeatureSet features;
    bool maximal;
    ScalarSet scalars;
    unsigned statements_left;
    ContextWriter writer;
    Words contexts;
} DataflowMaker;

static const char *pick(DataflowMaker *maker, const char *const *choices, size_t count)
{
    return choices[random_below(maker->random, (uint32_t)count)];
}

static const ContextRow *any_row(DataflowMaker *maker, const ContextRows *rows)
{
    return &rows->items[random_below(maker->random, (uint32_t)rows->count)];
}

/* An open value would spread through all that follows, and leave nothing to compare. */
static bool keeps_values_promised(const DataflowMaker *maker, const ContextUse *use, LanesAt lanes)
{
    const ContextOperation *operation = use->operation;
    unsigned tags = context_tags(use) | operation->kind.tags;
    unsigned banned = TAG_INEXACT | (maker->maximal ? 0 : TAG_MAXIMAL) |
                      (lanes == LANES_ALL ? 0 : TAG_BARRIER | TAG_CHOSEN_LANE) |
                      (lanes == LANES_MAY_STAY_APART ? TAG_FLOW : 0);
    if (tags & TAG_WHOLE &&
        (operation->defined.count || (tags & TAG_FLOW && tags & TAG_CHOSEN_LANE)))
        return false;
    bool overflows = scalar_is_float(use->scalar) && starts_with(operation->name, "mul");
    return !(tags & banned) && !overflows;
}

static void try_row(DataflowMaker *maker, ContextUse *use, ContextSide side)
{
    enum { TRIES = 12 };
    for (unsigned tries = 0; tries < TRIES && !use->rows[side]; tries++) {
        const ContextRow *row = any_row(maker, &context_table()->sides[side]);
        if (context_takes(use, side, row) && (side >= SIDE_PLACE || !(row->kind.tags & TAG_WHOLE)))
            use->rows[side] = row;
    }
}

static ContextUse any_use(DataflowMaker *maker)
{
    const ContextTable *table = context_table();
    Random *random = maker->random;
    ContextUse use = {&table->operations[random_below(random, (uint32_t)table->operation_count)]};
    use.scalar = random_lane(random, maker->scalars | BOOLS);
    if (random_one_in(random, 4)) {
        try_row(maker, &use, random_one_in(random, 3) ? SIDE_COMBINATION : SIDE_PLACE);
        return use;
    }
    for (ContextSide side = 0; side < SIDE_PLACE; side++)
        if (!random_one_in(random, 3))
            try_row(maker, &use, side);
    return use;
}

static bool is_complete(const ContextUse *use)
{
    if (use->operation->result == RESULT_BALLOT)
        return use->rows[SIDE_CONSUMER] != NULL;
    for (ContextSide side = 0; side < SIDE_COUNT; side++)
        if (use->rows[side])
            return true;
    return false;
}

/* Hides a loaded value behind one that depends on earlier results. */
static void feed_back(DataflowMaker *maker, Scalar scalar)
{
    static const char *const declarations[] = {
        "bool c = v_f32 < y_f32;",
        "bool c = (v_u32 & 4u) != 0u;",
        "bool masked = (v_u32 & 3u) != 0u;",
        "bool masked = v_f32 > 0.0;",
        "uint control = v_u32 * 0x9e3779b1u >> 8;",
        "T y = fed;",
        "T y = T(v_u32 & 15u);",
        "T y = T(int(v_f32) & 15);",
    };
    if (!random_one_in(maker->random, 3))
        write_code(&maker->writer, scalar, pick(maker, declarations, COUNT_OF(declarations)));
}

static void write_statement(DataflowMaker *maker, const ContextUse *use)
{
    ContextWriter *writer = &maker->writer;
    Scalar stored = context_stored(use);
    write_code(writer, use->scalar, "{");
    feed_back(maker, use->scalar);
    write_use(writer, use,
              (UseFrame){"fed", random_one_in(maker->random, 8) ? "v =" : "v +=", true});
    write_code(writer, use->scalar, "}");
    /* Small multiples of 1/4 keep later sums and products exact. */
    if (scalar_is_float(stored))
        write_code(writer, stored, "v = T(int(v * T(4)) << 28 >> 28) * T(0.25);");
    /* In a loop, the next round would race with this one. */
    if (context_tags(use) & TAG_BARRIER)
        write_code(writer, stored, "barrier();");
    for (ContextSide side = 0; side < SIDE_COUNT; side++)
        if (use->rows[side])
            *ARENA_PUSH(writer->arena, maker->contexts.items, maker->contexts.count) =
                context_name(writer->arena, use, side);
}

static void add_statement(DataflowMaker *maker, LanesAt lanes)
{
    maker->statements_left -= maker->statements_left > 0;
    for (unsigned tries = 0; tries < TRIES_FOR_A_USE; tries++) {
        ContextUse use = any_use(maker);
        if (is_complete(&use) && keeps_values_promised(maker, &use, lanes) &&
            !(context_needs(&use) & ~maker->features)) {
            write_statement(maker, &use);
            return;
        }
    }
}

static void add_body(DataflowMaker *maker, LanesAt lanes, unsigned depth);

static void add_flow(DataflowMaker *maker, LanesAt lanes, unsigned depth)
{
    ContextWriter *writer = &maker->writer;
    const ContextRow *flow;
    do
        flow = any_row(maker, &context_table()->flows);
    while (flow->kind.tags & TAG_MAXIMAL && !maker->maximal);
    if (!(flow->kind.tags & TAG_UNIFORM))
        lanes = maker->maximal ? LANES_REJOIN : LANES_MAY_STAY_APART;
    write_code(writer, SCALAR_U32, "{");
    feed_back(maker, SCALAR_U32);
    size_t written = 0;
    for (size_t at = 0; at <= flow->code.count; at++) {
        if (at < flow->code.count && !glsl_is(flow->code, at, "BODY"))
            continue;
        write_tokens(writer, SCALAR_U32, glsl_slice(flow->code, written, at));
        if (at < flow->code.count)
            add_body(maker, lanes, depth + 1);
        written = at + 1;
    }
    write_code(writer, SCALAR_U32, "}");
}

static void add_body(DataflowMaker *maker, LanesAt lanes, unsigned depth)
{
    do {
        if (lanes != LANES_MAY_STAY_APART && depth < DEEPEST_NESTING && maker->statements_left &&
            random_one_in(maker->random, 3))
            add_flow(maker, lanes, depth);
        else
            add_statement(maker, lanes);
    } while (maker->statements_left && (!depth || random_one_in(maker->random, 2)));
}

static ScalarSet random_scalars(Random *random, FeatureSet features)
{
    ScalarSet scalars = SCALAR_BIT(SCALAR_U32) | SCALAR_BIT(SCALAR_F32);
    for (unsigned more = 0; more < 2; more++) {
        Scalar scalar = random_one_in(random, 3) ? SCALAR_I32 : random_lane(random, NUMBERS);
        const ScalarInfo *info = &scalar_info[scalar];
        scalars |= (info->needs | info->storage_needs) & ~features ? 0 : SCALAR_BIT(scalar);
    }
    return scalars;
}

Case *random_dataflow(Arena *arena, Random *random, const char *name, FeatureSet features)
{
    DataflowMaker maker = {random, features, random_one_in(random, 2), .writer = {arena}};
    maker.scalars = random_scalars(random, features);
    maker.statements_left = 2 + random_below(random, MOST_STATEMENTS - 1);
    add_body(&maker, LANES_ALL, 0);
    /* The case gives `controls` its data by name, so spirv-opt must not find it unused. */
    write_code(&maker.writer, SCALAR_U32, "v ^= control;");
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (maker.scalars & SCALAR_BIT(scalar))
            write_code(&maker.writer, scalar, "result = v;");
    Setting setting = {.reconvergence = maker.maximal ? RECONVERGE_MAXIMAL : RECONVERGE_DEFAULT,
                       .floats = FLOATS_RELAXED,
                       .optimized = !maker.maximal && random_one_in(random, 4)};
    ShaderCase *shader;
    Case *made = finish_shader(&maker.writer, name, setting, &shader);
    shader->contexts = maker.contexts;
    shader->needs |= maker.maximal ? NEEDS(MAXIMAL_RECONVERGENCE) : 0;
    return made;
}
