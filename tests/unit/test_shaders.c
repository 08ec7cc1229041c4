/* Shaders compile and validate for a device with every feature, whatever this machine has. */
#include "cases.h"

#include "base/spirv_module.h"
#include "shader/compile/spirv_tools.h"
#include "shader/lowering.h"
#include "shader/translation.h"

static Shader build(Batch batch, unsigned size)
{
    Shader shader;
    Error error;
    if (!build_shader(&arena, program_for(batch, size), (HlslCompiler){0}, &shader, &error))
        fail_msg("%s: %s\n%s", batch.items[0]->name, error.text, shader.source);
    return shader;
}

static bool has_opcode(Spirv spirv, SpvOp code)
{
    Error error;
    return spirv_find(spirv_parse(&arena, spirv, &error), code) != NULL;
}

static void build_all(const char *pattern)
{
    BatchList batches = plan_batches(&arena, cases_matching(pattern, DEPTH_STANDARD), false);
    for (size_t i = 0; i < batches.count; i++)
        assert_true(build(batches.items[i], MAX_LANES).spirv.count > 0);
}

TEST(the_native_amd_form_is_valid_on_every_type)
{
    build_all("amd.*.uniform.varying");
}

TEST(features_that_few_drivers_have_are_valid)
{
    build_all("rotate.*.branch.varying");
    build_all("atomic.*.f??.branch.varying");
    build_all("sign.*.branch.varying");
    build_all("partition.*[0-9l].branch.varying");
    build_all("khr.add.clustered*.branch.varying");
}

TEST(each_amd_case_uses_its_own_opcode)
{
    static const struct {
        const char *operation, *type;
        SpvOp uniform, nonuniform;
    } table[] = {
        {"add", "u8", SpvOpGroupIAdd, SpvOpGroupIAddNonUniformAMD},
        {"add", "f16", SpvOpGroupFAdd, SpvOpGroupFAddNonUniformAMD},
        {"min", "f32", SpvOpGroupFMin, SpvOpGroupFMinNonUniformAMD},
        {"min", "u16", SpvOpGroupUMin, SpvOpGroupUMinNonUniformAMD},
        {"min", "i64", SpvOpGroupSMin, SpvOpGroupSMinNonUniformAMD},
        {"max", "f64", SpvOpGroupFMax, SpvOpGroupFMaxNonUniformAMD},
        {"max", "u32", SpvOpGroupUMax, SpvOpGroupUMaxNonUniformAMD},
        {"max", "i8", SpvOpGroupSMax, SpvOpGroupSMaxNonUniformAMD},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(table); i++) {
        const char *name =
            arena_printf(&arena, "amd.%s%s.exclusive.%s.uniform.varying", table[i / 2].operation,
                         i % 2 ? "-nonuniform" : "", table[i / 2].type);
        Spirv spirv = build(cases_matching(name, DEPTH_STANDARD), 64).spirv;
        assert_true(has_opcode(spirv, table[i / 2].uniform) == (i % 2 == 0));
        assert_true(has_opcode(spirv, table[i / 2].nonuniform) == (i % 2 == 1));
    }
}

TEST(execution_modes_reach_the_module)
{
    Error error;
    Shader shader = build(cases_matching("khr.min.reduce.f??.uniform.varying", DEPTH_STANDARD), 32);
    const char *text = spirv_disassemble(&arena, shader.spirv, &error);
    assert_contains(text, "SignedZeroInfNanPreserve 16");
    assert_contains(text, "SignedZeroInfNanPreserve 64");
    shader =
        build(cases_matching("khr.min.reduce.f32.keys.varying.floats-relaxed.reconverge-maximal",
                             DEPTH_STANDARD),
              32);
    assert_non_null(
        memmem(shader.spirv.words, 4 * shader.spirv.count, "SPV_KHR_maximal_reconvergence", 30));
    assert_null(strstr(spirv_disassemble(&arena, shader.validated, &error), "SignedZero"));
}

TEST(a_bare_shader_has_no_ballot_and_never_reads_the_size)
{
    Shader shader = build(
        cases_matching("khr.add.reduce.i32.both-arms.varying.record-bare", DEPTH_STANDARD), 32);
    assert_false(has_opcode(shader.spirv, SpvOpGroupNonUniformBallot));
    assert_null(strstr(shader.source, "gl_SubgroupSize"));
    assert_true(has_opcode(
        build(cases_matching("khr.add.reduce.i32.both-arms.varying", DEPTH_STANDARD), 32).spirv,
        SpvOpGroupNonUniformBallot));
}

TEST(the_control_word_is_loaded_only_where_it_is_read)
{
    static const struct {
        const char *name;
        bool loads;
    } table[] = {
        {"khr.add.reduce.u32.uniform.varying", false},
        {"khr.add.reduce.u32.uniform.select", true},
        {"khr.add.reduce.u32.branch.varying", true},
        {"khr.add.reduce.u32.while.varying", true},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Shader shader = build(cases_matching(table[i].name, DEPTH_STANDARD), 32);
        assert_int_equal(strstr(shader.source, "uint control =") != NULL, table[i].loads);
    }
}

static const char *mistranslation_without(const char *name, SpvOp lost)
{
    Error error;
    Batch batch = cases_matching(name, DEPTH_STANDARD);
    Shader shader = build(batch, 32);
    SpirvModule *module = spirv_parse(&arena, shader.translated, &error);
    FOR_EACH_OP (op, module)
        op->dropped = op->code == lost;
    shader.translated = spirv_assemble(module);
    const char *found = find_mistranslation(&arena, &shader);
    return found ? found : "nothing";
}

TEST(intrinsics_that_the_frame_and_operands_call_are_checked_too)
{
    const char *plain = "hlsl.sum.u32.branch.varying", *reduced = "hlsl.sum.u32.branch.reduced";
    assert_contains(mistranslation_without(plain, SpvOpGroupNonUniformBroadcastFirst),
                    "WaveReadLaneFirst needs");
    assert_contains(mistranslation_without(plain, SpvOpGroupNonUniformBallot),
                    "WaveActiveBallot needs");
    assert_contains(mistranslation_without(reduced, SpvOpGroupNonUniformUMax),
                    "WaveActiveMax needs");
    assert_string_equal(mistranslation_without(plain, SpvOpGroupNonUniformUMax), "nothing");
}

TEST(only_a_spirv16_case_has_that_version)
{
    Shader shader = build(cases_matching("vote.elect.uniform.size-spirv16", DEPTH_STANDARD), 32);
    assert_int_equal(shader.spirv.words[SPIRV_VERSION_WORD], 0x10600);
    shader = build(cases_matching("vote.elect.uniform.size-varying", DEPTH_STANDARD), 32);
    assert_int_equal(shader.spirv.words[SPIRV_VERSION_WORD], 0x10300);
}

/* The ideal device has every extension, so only glslang is the reason. */
TEST(what_the_compiler_rejects_is_lowered_and_no_more)
{
    Shader shader =
        build(cases_matching("hlsl.[ms][au][tm]*.i32.branch.varying", DEPTH_STANDARD), 32);
    Batch batch = shader.program->batch;
    assert_int_equal(batch.count, 2);
    for (size_t i = 0; i < batch.count; i++)
        assert_int_equal(case_is_lowered_in(shader.program, i),
                         strstr(batch.items[i]->name, "match") != NULL);
    assert_false(shader.program->matrices_as_vectors);
    assert_null(find_mistranslation(&arena, &shader));
    assert_contains(
        mistranslation_without("hlsl.match.u32.branch.varying", SpvOpGroupNonUniformShuffle),
        "WaveReadLaneAt needs");
}

TEST(the_validator_refuses_a_broken_module)
{
    Error error;
    Shader shader = build(cases_matching("vote.elect.uniform", DEPTH_STANDARD), 32);
    shader.spirv.count--;
    assert_false(spirv_validate(shader.spirv, shader.env, &error));
    assert_contains(error.text, "spirv-val");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_native_amd_form_is_valid_on_every_type),
        cmocka_unit_test(features_that_few_drivers_have_are_valid),
        cmocka_unit_test(each_amd_case_uses_its_own_opcode),
        cmocka_unit_test(execution_modes_reach_the_module),
        cmocka_unit_test(a_bare_shader_has_no_ballot_and_never_reads_the_size),
        cmocka_unit_test(the_control_word_is_loaded_only_where_it_is_read),
        cmocka_unit_test(intrinsics_that_the_frame_and_operands_call_are_checked_too),
        cmocka_unit_test(only_a_spirv16_case_has_that_version),
        cmocka_unit_test(what_the_compiler_rejects_is_lowered_and_no_more),
        cmocka_unit_test(the_validator_refuses_a_broken_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
