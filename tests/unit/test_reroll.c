/* A rerolled shader has fewer accesses, and leaves on the oracle what it left as written. */
#include "base/spirv_module.h"
#include "cases/context/shader.h"
#include "cases/selection.h"
#include "cases/shader_file.h"
#include "on_oracle.h"
#include "shader/reroll/reroll.h"

enum { SIZE = 8 };

static Arena arena;

typedef struct {
    unsigned loads, stores;
} Accesses;

static bool is_in_buffer(const SpirvModule *module, uint32_t pointer)
{
    const SpirvOp *type = spirv_definition(module, spirv_definition(module, pointer)->type);
    return spirv_word(type, 2) == SpvStorageClassStorageBuffer;
}

static Accesses count_accesses(Spirv spirv)
{
    const SpirvModule *module = spirv_parse(&arena, spirv, &(Error){0});
    Accesses count = {0};
    FOR_EACH_OP (op, module) {
        count.loads += op->code == SpvOpLoad && is_in_buffer(module, spirv_word(op, 3));
        count.stores += op->code == SpvOpStore && is_in_buffer(module, spirv_word(op, 1));
    }
    return count;
}

/* Returns the accesses that are left. */
static Accesses reroll_and_compare(const Case *subject, RerollReach reach)
{
    OracleRun written = run_on_oracle(&arena, subject, SIZE);
    assert_int_equal(written.run->end, MACHINE_FINISHED);
    PreparedShader *prepared = &written.prepared;
    Error error;
    Spirv rerolled = reroll_accesses(&arena, prepared->module.spirv, reach);
    if (!whole_module_validate(&arena, &prepared->module, rerolled, &error))
        fail_msg("%s: %s", subject->name, error.text);
    const Machine *machine = machine_load(&arena, rerolled, (MachineOptions){0}, &error);
    assert_non_null(machine);
    MachineDispatch dispatch = shader_dispatch(&arena, prepared, SIZE, NULL);
    const MachineRun *run = machine_run(&arena, machine, &dispatch);
    assert_int_equal(run->end, MACHINE_FINISHED);
    const void *after[MOST_SHADER_BUFFERS];
    for (size_t i = 0; i < prepared->data.buffer_count; i++)
        after[i] = machine_buffer(run, i);
    assert_int_equal(machine_judge(&arena, written.run, after).verdict.status, STATUS_PASS);
    return count_accesses(rerolled);
}

static const Case *shader_with(const char *type, const char *body)
{
    const char *source = arena_printf(&arena,
                                      "#version 450\n"
                                      "#extension GL_EXT_shader_16bit_storage : require\n"
                                      "layout(local_size_x = 8) in;\n"
                                      "layout(binding = 0) buffer In { %s xs[]; };\n"
                                      "layout(binding = 1) buffer Out { %s ys[]; };\n"
                                      "void main() { uint id = gl_LocalInvocationIndex; %s }\n",
                                      type, type, body);
    ShaderCase *shader;
    return shader_case_new(&arena, "shader.test",
                           (ShaderCode){FORMAT_GLSL, "test.comp", source, strlen(source)}, &shader);
}

typedef struct {
    const char *type, *body;
    Accesses within_block, within_function;
} Row;

static void check_rows(const Row *rows, size_t count)
{
    for (const Row *row = rows; row < rows + count; row++) {
        const Case *subject = shader_with(row->type, row->body);
        const Accesses left[] = {reroll_and_compare(subject, WITHIN_BLOCK),
                                 reroll_and_compare(subject, WITHIN_FUNCTION)};
        if (memcmp(&left[0], &row->within_block, sizeof *left) != 0 ||
            memcmp(&left[1], &row->within_function, sizeof *left) != 0)
            fail_msg("%s leaves {%u, %u} and {%u, %u}", row->body, left[0].loads, left[0].stores,
                     left[1].loads, left[1].stores);
    }
}

#define THREE_COPIES "ys[id] = xs[16u + id]; ys[8u + id] = xs[id]; ys[16u + id] = xs[8u + id];"

TEST(like_accesses_become_one_loop)
{
    static const Row rows[] = {
        {"uint", THREE_COPIES, {3, 1}, {1, 1}},
        {"ivec3", THREE_COPIES, {3, 1}, {1, 1}},
        {"vec3", THREE_COPIES, {3, 1}, {1, 3}},
        /* Out of order, with gaps that must stay untouched, and with an element that is read twice.
         */
        {"uint",
         "ys[40u + id] = xs[8u + id]; ys[8u + id] = xs[56u + id] - xs[8u + id];"
         "ys[16u + id] = xs[24u + id];",
         {4, 1},
         {1, 1}},
        /* The last is too far off for the loop. */
        {"uint", THREE_COPIES "ys[256u + id] = xs[256u + id];", {4, 2}, {2, 2}},
        {"uint", "if (id % 3u == 0u) {" THREE_COPIES "}", {3, 1}, {1, 1}},
        {"uint",
         "if (id < 2u) ys[id] = xs[id]; if (id > 4u) ys[8u + id] = xs[8u + id];"
         "if (id % 2u == 0u) ys[16u + id] = xs[16u + id];",
         {3, 3},
         {1, 1}},
        {"uint",
         "for (uint i = 0u; i < id % 3u; i++) { ys[id + i * 8u] = i; ys[16u + id + i * 8u] = id;"
         "ys[32u + id + i * 8u] = xs[id]; }",
         {1, 1},
         {1, 3}},
    };
    check_rows(rows, COUNT_OF(rows));
}

TEST(an_access_stays_where_moving_it_would_show)
{
    static const Row rows[] = {
        {"uint", "ys[id] = xs[id]; ys[8u + id] = xs[8u + id];", {2, 2}, {2, 2}},
        {"uint", "xs[id] = 7u;" THREE_COPIES, {3, 2}, {3, 2}},
        {"uint", "atomicAdd(xs[id], 7u);" THREE_COPIES, {3, 1}, {3, 1}},
        {"uint", THREE_COPIES "ys[24u + id] = ys[id];", {4, 4}, {2, 4}},
        {"uint", THREE_COPIES "ys[id] = 5u;", {3, 4}, {1, 4}},
        {"uint",
         "ys[id] = xs[id]; id += 32u; ys[8u + id] = xs[8u + id]; ys[16u + id] = xs[16u + id];",
         {3, 3},
         {3, 3}},
        {"uint", THREE_COPIES "if (id > 3u) return;", {3, 1}, {1, 3}},
        {"uint",
         "for (uint i = 0u; i < 2u; i++) { ys[id] = i; } ys[8u + id] = xs[id]; ys[16u + id] = 2u;",
         {1, 3},
         {1, 3}},
        {"uint", THREE_COPIES "ys[24u + id] = uint(float(xs[24u + id]));", {4, 1}, {2, 1}},
        {"uint", THREE_COPIES "ys[id + 8u] = 5u;", {3, 4}, {1, 4}},
        {"uint", THREE_COPIES "for (uint i = 0u; i < 2u; i++) ys[id] = i;", {3, 2}, {1, 4}},
        /* It may store halves, but not hold one in a phi. */
        {"float16_t", THREE_COPIES, {3, 3}, {3, 3}},
    };
    check_rows(rows, COUNT_OF(rows));
}

TEST(batches_of_contexts_keep_their_meaning)
{
    CaseList cases;
    const char *pattern = "context.*";
    assert_true(select_cases(&arena, &(Selection){.patterns = &pattern, .pattern_count = 1}, &cases,
                             &(Error){0}));
    BatchList batches = plan_batches(&arena, cases, false);
    unsigned tried = 0, stores = 0;
    for (size_t i = 0; i < batches.count; i += batches.count / 4) {
        stores +=
            reroll_and_compare(context_shader(&arena, batches.items[i]), WITHIN_FUNCTION).stores;
        tried += (unsigned)batches.items[i].count;
    }
    assert_in_range(stores, 1, tried / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_accesses_become_one_loop),
        cmocka_unit_test(an_access_stays_where_moving_it_would_show),
        cmocka_unit_test(batches_of_contexts_keep_their_meaning),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
