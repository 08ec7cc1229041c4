/* The SPIR-V reader and editor, on sound modules and on broken ones. */
#include "cases.h"

#include "base/random.h"
#include "shader/compile/spirv_tools.h"
#include "shader/reflection.h"

#include <stdlib.h>

#define OP(code, ...)                                                                              \
    (uint32_t)(SPIRV_LENGTH(__VA_ARGS__) + 1) << SpvWordCountShift | (code), __VA_ARGS__
#define SPIRV_LENGTH(...) (sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t))
#define MODULE(bound, ...)                                                                         \
    SPIRV_WORDS(SpvMagicNumber, SPIRV_VERSION(1, 3), 0, bound, 0, __VA_ARGS__)
#define FUNCTION(id) OP(SpvOpFunction, 1, id, 0, 1)
#define FUNCTION_END (1 << SpvWordCountShift | SpvOpFunctionEnd)

static Spirv sound_module(void)
{
    Spirv spirv;
    Error error;
    assert_true(
        compile_glsl(&arena,
                     "#version 450\n"
                     "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                     "#extension GL_KHR_shader_subgroup_quad : require\n"
                     "layout(binding = 0) buffer B { ivec2 x; };\n"
                     "void main() { x = subgroupQuadSwapVertical(subgroupExclusiveAdd(x)); }\n",
                     TARGET_ENV_VULKAN_1_1, &spirv, &error));
    return spirv;
}

static SpirvModule *parse(Spirv spirv)
{
    Error error;
    SpirvModule *module = spirv_parse(&arena, spirv, &error);
    if (!module)
        fail_msg("%s", error.text);
    return module;
}

static const char *refusal(Spirv spirv)
{
    static Error error;
    return spirv_parse(&arena, spirv, &error) ? "accepted" : error.text;
}

static void edit(SpirvModule *module)
{
    spirv_add_execution_mode(module, &feature_info[FEATURE_PRESERVE_F32].mode);
    spirv_type_id(module, (ValueType){SCALAR_F16, 3, false});
    spirv_declare(module, SpvOpConstant, spirv_type_id(module, (ValueType){SCALAR_I32, 1, false}),
                  SPIRV_WORDS(77));
}

TEST(instructions_are_found_with_their_types_and_places)
{
    SpirvModule *module = parse(sound_module());
    const SpirvOp *scan = spirv_find(module, SpvOpGroupNonUniformIAdd);
    ValueType type;
    assert_true(spirv_value_type(module, scan->type, &type));
    assert_true(type_equal(type, (ValueType){SCALAR_I32, 2, false}));
    assert_ptr_equal(spirv_definition(module, scan->id), scan);
    assert_ptr_equal(scan->function, spirv_find(module, SpvOpFunction));
    assert_ptr_equal(scan->block, spirv_find(module, SpvOpLabel));
    assert_string_equal(spirv_string(spirv_find(module, SpvOpEntryPoint), 3), "main");
    assert_null(spirv_find(module, SpvOpGroupNonUniformIMul));

    Reflection reflection = reflect_module(&arena, module->original);
    assert_int_equal(reflection.use_count, 2);
    assert_string_equal(reflection.uses[0].name, "IAdd ExclusiveScan");
    assert_string_equal(reflection.uses[1].name, "QuadSwap 1");
    assert_true(type_equal(reflection.uses[1].operand, (ValueType){SCALAR_U32, 2, false}));
    assert_int_equal(reflection.needs, NEEDS(BASIC) | NEEDS(ARITHMETIC) | NEEDS(QUAD));
}

TEST(edits_give_a_valid_module_and_declare_nothing_twice)
{
    Error error;
    SpirvModule *module = parse(sound_module());
    edit(module);
    edit(module);
    Spirv edited = spirv_assemble(module);
    assert_true(spirv_validate(edited, TARGET_ENV_VULKAN_1_1, &error));
    const char *text = spirv_disassemble(&arena, edited, &error);
    assert_contains(text, "SignedZeroInfNanPreserve 32");
    assert_contains(text, "OpTypeVector %half 3");
    assert_contains(text, "OpConstant %int 77");

    module = parse(edited);
    edit(module);
    Spirv again = spirv_assemble(module);
    assert_int_equal(again.count, edited.count);
    assert_memory_equal(again.words, edited.words, edited.count * sizeof *edited.words);
}

TEST(a_malformed_module_is_refused_with_the_cause)
{
    assert_contains(refusal((Spirv){0}), "not SPIR-V");
    assert_contains(refusal(SPIRV_WORDS(SpvMagicNumber, SPIRV_VERSION(1, 3))), "not SPIR-V");
    assert_contains(refusal(SPIRV_WORDS(0x03022307, 1, 0, 9, 0)), "not SPIR-V");
    assert_contains(refusal(MODULE(UINT32_MAX, OP(SpvOpTypeBool, 1))), "limit");
    assert_contains(refusal(MODULE(9, SpvOpTypeBool)), "word 5 has no length");
    assert_contains(refusal(MODULE(9, 3 << SpvWordCountShift, 1)), "past the module's end");
    assert_contains(refusal(MODULE(9, 1 << SpvWordCountShift | SpvOpTypeBool)), "lacks a result");
    assert_contains(refusal(MODULE(9, OP(SpvOpTypeBool, 9))), "lacks a result");
    assert_contains(refusal(MODULE(9, OP(SpvOpUndef, 9, 1))), "lacks a type");
    assert_contains(refusal(MODULE(9, OP(SpvOpTypeBool, 1), OP(SpvOpTypeVoid, 1))),
                    "word 7 defines an id again");
    assert_contains(refusal(MODULE(9, OP(SpvOpLabel, 1))), "outside any function");
    assert_contains(refusal(MODULE(9, FUNCTION(2), FUNCTION(3))), "inside another");
    assert_contains(refusal(MODULE(9, FUNCTION(2))), "ends inside a function");
    assert_contains(refusal(MODULE(9, FUNCTION(2), FUNCTION_END)), "accepted");
}

TEST(operands_that_are_nonsense_read_as_nothing)
{
    SpirvModule *module =
        parse(MODULE(9, OP(SpvOpExtension, 0x41414141), OP(SpvOpTypeVector, 1, 1, 2),
                     OP(SpvOpTypeInt, 2, 24, 0), OP(SpvOpTypeBool, 3), OP(SpvOpTypeVector, 4, 3, 5),
                     OP(SpvOpTypeVector, 5, 1000, 2), OP(SpvOpTypeFloat, 6, 16, 0)));
    ValueType type;
    for (uint32_t id = 0; id < 12; id++)
        assert_int_equal(spirv_value_type(module, id, &type), id == 3);
    assert_string_equal(spirv_string(module->ops, 1), "");
    assert_string_equal(spirv_string(module->ops, 2), "");
    assert_int_equal(spirv_word(module->ops, 2), 0);
    assert_ptr_equal(spirv_definition(module, UINT32_MAX), module->end);
}

/* The words have an allocation of their own, so that a sanitizer sees a read past them. */
TEST(damaged_modules_are_refused_or_read_within_bounds)
{
    Spirv sound = sound_module();
    Random random = {1};
    unsigned accepted = 0, rounds = 5000;
    for (unsigned round = 0; round < rounds; round++) {
        uint32_t count = (uint32_t)sound.count;
        count = random_one_in(&random, 4) ? 1 + random_below(&random, count) : count;
        Spirv spirv = {
            memcpy(xcalloc(count, sizeof(uint32_t)), sound.words, count * sizeof(uint32_t)), count};
        for (unsigned flips = random_below(&random, 4); flips; flips--) {
            uint32_t *word = &spirv.words[random_below(&random, count)];
            *word ^= 1u << random_below(&random, 32);
        }
        Arena scratch = {0};
        Error error;
        SpirvModule *module = spirv_parse(&scratch, spirv, &error);
        if (module) {
            accepted++;
            reflect_module(&scratch, spirv);
            assert_memory_equal(spirv_assemble(module).words + SPIRV_HEADER_WORDS,
                                spirv.words + SPIRV_HEADER_WORDS,
                                (count - SPIRV_HEADER_WORDS) * sizeof(uint32_t));
            edit(module);
            assert_non_null(spirv_parse(&scratch, spirv_assemble(module), &error));
        }
        arena_free(&scratch);
        free(spirv.words);
    }
    assert_in_range(accepted, rounds / 4, rounds * 3 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_are_found_with_their_types_and_places),
        cmocka_unit_test(edits_give_a_valid_module_and_declare_nothing_twice),
        cmocka_unit_test(a_malformed_module_is_refused_with_the_cause),
        cmocka_unit_test(operands_that_are_nonsense_read_as_nothing),
        cmocka_unit_test(damaged_modules_are_refused_or_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
