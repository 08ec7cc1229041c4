/* The oracle for whole shaders: single instructions, against answers worked from the
 * specifications. */
#include "machine_runs.h"

TEST(integers_wrap_at_their_width)
{
    assert_v("44 -56 24464 1 -1 -3 15 -1",
             "if (i != 0) return; uint one = v[1];"
             "v[0] = uint(uint8_t(one * 200u) + uint8_t(100));"
             "v[2] = uint(uint16_t(one * 300u) * uint16_t(300));"
             "v[3] = uint((uint64_t(one) * 0xffffffffUL + 1UL) >> 32);"
             "v[4] = uint(int(one) - 2); v[5] = uint(-7 * int(one) / 2);"
             "v[6] = -one >> 28; v[7] = uint(-int(one) >> 28);"
             "v[1] = uint(int(int8_t(one * 100u) + int8_t(100)));");
}

TEST(bit_instructions)
{
    assert_v("-2147483648 3 -1 4 -1 -2 241 1 -2 1 1 7",
             "if (i != 0) return; uint one = v[1], hi, lo;"
             "v[0] = bitfieldReverse(one); v[1] = bitCount(one * 11u); v[2] = findLSB(one - 1u);"
             "v[3] = findMSB(-17 * int(one)); v[4] = findMSB(-int(one));"
             "v[5] = bitfieldExtract(int(one) * 0x60, 4, 3);"
             "v[6] = bitfieldInsert(one, 0xffu, 4, 4);"
             "umulExtended(-one, 2u, hi, lo); v[7] = hi; v[8] = lo;"
             "uaddCarry(-one, one, hi); v[9] = hi; usubBorrow(one, 2u, hi); v[10] = hi;"
             "v[11] = clamp(int(one) * 9, -3, 7);");
}

TEST(undefined_operands_give_unspecified_values)
{
    assert_v("? 12 6 4", "v[i] = 12u / v[i];");
    assert_v("1 65536 ? ?", "v[i] = 1u << 16u * v[i];");
    assert_v("? 0 1 2", "v[i] = (int(v[i]) - 1) % 3;");
    assert_v("2 2 2 ?", "v[i] = clamp(9u, v[i], 2u);");
    assert_v("5 6 7 ?", "v[i] = (uvec3(4, 5, 6) + v[9] / 9u)[v[i]];");
}

TEST(an_unspecified_value_is_harmless_until_it_is_used)
{
    const MachineRun *run = RUN("uint x = subgroupShuffleUp(v[i], 1u);"
                                "v[i] = lane >= 1u && x < 2u ? x + 10u : 7u;");
    assert_words(run, 0, "7 10 11 7");
    assert_string_equal(remarks_of(run), "");
    run = RUN("uint x; if (i > 1u) x = 5u; v[i] = x + 1u;");
    assert_words(run, 0, "? ? 6 6");
    assert_contains(remarks_of(run), "reads x before it has been given a value");
}

TEST(composites_and_calls)
{
    assert_v_both_ways("21 32 43 54",
                       "S s = S(uvec2(i, 1u), uint[2](2u, 3u)); bump(s, i & 1u);"
                       "v[i] = 10u * s.a.yx.y + s.b[0] + s.b[1] + i + 15u;",
                       "struct S { uvec2 a; uint b[2]; };"
                       "void bump(inout S s, uint k) { s.b[k] += s.a.y; }");
    assert_f("7 10 15 22 1 3 2 4 3 6 4 8",
             "if (i != 0) return; mat2 m = mat2(f[1], f[2], f[3], f[4]), p = m * m;"
             "mat2 t = transpose(m), o = outerProduct(m[0], m[1]);"
             "for (int k = 0; k < 4; k++) { f[k] = p[k / 2][k % 2]; f[4 + k] = t[k / 2][k % 2];"
             "f[8 + k] = o[k / 2][k % 2]; }");
    assert_f("7 10 5 11", "if (i != 0) return; mat2 m = mat2(f[1], f[2], f[3], f[4]);"
                          "vec2 a = m * m[0], b = m[0] * m; f[0] = a.x; f[1] = a.y; f[2] = b.x;"
                          "f[3] = b.y;");
}

TEST(buffer_layouts)
{
    assert_v("5 8 21 64 3",
             "if (i != 0) return; v[0] = floatBitsToUint(m[1][1]); v[1] = floatBitsToUint(m[0][2]);"
             "v[2] = items[2].y; v[3] = v.length(); v[4] = bytes[12];",
             "layout(binding = 2, std140, row_major) uniform U { mat2x3 m; uvec2 items[3]; };"
             "layout(binding = 3) buffer B { uint8_t bytes[]; };");
    assert_v("50462976 1", "bytes[i] = uint8_t(i);",
             "layout(binding = 0) buffer B { uint8_t bytes[]; };");
}

TEST(specialization_and_push_constants)
{
    Snippet snippet = {
        "a[n * 2u - 1u] = pushed; v[i] = a[n * 2u - 1u] + a.length();",
        "layout(constant_id = 7) const uint n = 1u; uint a[n * 2u];"
        "layout(local_size_x_id = 3) in;"
        "layout(push_constant) uniform P { uint pad, pushed; };",
        .options = {.constants = (ShaderConstant[]){{7, .bits = 5}, {3, .bits = 2}}, 2},
        .dispatch = {.push_constants = (uint32_t[]){0, 100}, 8}};
    const Machine *machine = load_snippet(&snippet);
    assert_int_equal(machine_interface(machine)->local_size[0], 2);
    assert_words(run_machine(machine, &snippet), 0, "110 110 2");
}

TEST(the_interface_is_described)
{
    const ShaderInterface *interface = machine_interface(load_snippet(&(Snippet){
        "s[i] = 1.0; b[1].items[i].p.y = u.x; v[0] = atomicAdd(v[1], 1u); atomicAdd(v[2], 1u);",
        "struct Item { uint n; vec2 p; }; shared float s[4];"
        "layout(set = 1, binding = 0) buffer B { uint count; Item items[]; } b[2];"
        "layout(binding = 5) uniform U { float x; } u;"}));
    assert_int_equal(interface->buffer_count, 5);
    assert_false(interface->buffers[1].used);
    assert_int_equal(interface->buffers[2].kind, SHADER_UNIFORM_BUFFER);
    const ShaderBuffer *last = &interface->buffers[4];
    assert_true(last->set == 1 && last->element == 1 && last->written);
    assert_true(last->fixed_size == 8 && last->unsized_stride == 16);
    assert_string_equal(shader_type_place(&arena, last->type, 38).path, "items[1].p.y");
    assert_null(shader_type_place(&arena, last->type, 4).leaf);
    assert_int_equal(interface->shared_bytes, 16);
    assert_int_equal(interface->recorded_atomic_count, 1);
    assert_false(interface->uses_subgroups);
}

TEST(an_image_is_refused_by_name)
{
    Spirv spirv =
        compile_snippet(&(Snippet){"v[i] = imageLoad(picture, ivec2(i)).x;",
                                   "layout(binding = 2, r32ui) uniform uimage2D picture;"});
    assert_null(machine_load(&arena, spirv, (MachineOptions){0}, &error));
    assert_contains(error.text, "uses an image, which the oracle doesn't run");
}

/* The 0 says that each operand is four bytes packed in a word. */
static Snippet packed_dot_product(SpvOp opcode, bool accumulates)
{
    return (Snippet){
        arena_printf(&arena, "v[i] = product(0xff020304u, 0xfe010000u + i, %s0);",
                     accumulates ? "1u, " : ""),
        arena_printf(&arena,
                     "spirv_instruction(extensions = [\"SPV_KHR_integer_dot_product\"], "
                     "capabilities = [%d, %d], id = %d)\n"
                     "uint product(uint a, uint b, %sspirv_literal int format);",
                     SpvCapabilityDotProduct, SpvCapabilityDotProductInput4x8BitPacked, opcode,
                     accumulates ? "uint sum, " : "")};
}

TEST(a_dot_product_runs_unless_it_saturates)
{
    static const struct {
        SpvOp plain, saturating;
        const char *words;
    } table[] = {
        {SpvOpSDot, SpvOpSDotAccSat, "4 8"},
        {SpvOpUDot, SpvOpUDotAccSat, "64772 64776"},
        {SpvOpSUDot, SpvOpSUDotAccSat, "-252 -248"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Snippet plain = packed_dot_product(table[i].plain, false);
        Snippet saturating = packed_dot_product(table[i].saturating, true);
        assert_words(run_snippet(&plain), 0, table[i].words);
        assert_null(
            machine_load(&arena, compile_snippet(&saturating), (MachineOptions){0}, &error));
        assert_contains(error.text, "uses a saturating dot product, which the oracle doesn't run");
    }
}

/* 2^24 + 1 lies between two floats, and the default rounding may go either way. */
TEST(a_float_is_exact_only_if_it_needs_no_rounding)
{
    assert_f("16777216 16777216..16777218 16777218", "f[i] += 16777216.0;");
    assert_f("-0..0 1 2", "f[i] = f[i] * 1.0 + (f[8] - 8.0);");
    assert_v("16777216 ? 16777218", "v[i] = uint(f[i] + 16777216.0);");
    assert_v("1 1 1", "v[i] = uint(f[i] + 16777216.0 > 5.0);");
    assert_f("16777216 16777216 16777218 16777220",
             "precise float x = f[i] + 16777216.0; f[i] = x;",
             .mode = SpvExecutionModeRoundingModeRTE);
    assert_f("16777216 16777216 16777218 16777218",
             "precise float x = f[i] + 16777216.0; f[i] = x;",
             .mode = SpvExecutionModeRoundingModeRTZ);
}

static void assert_range(const MachineRun *run, unsigned index, double low, double high,
                         double slack)
{
    MachineValue value = machine_value(run, 1, 4 * (size_t)index, 4);
    double from = float_to_double(SCALAR_F32, value.bits),
           to = float_to_double(SCALAR_F32, value.high);
    if (value.certainty != VALUE_RANGE || from > low || to < high || from < low - slack ||
        to > high + slack)
        fail_msg("f[%u] is %.9g to %.9g, not %.9g to %.9g", index, from, to, low, high);
}

TEST(mediump_promises_only_what_a_half_holds)
{
    assert_f("0.5 2048.5w", "mediump float x = f[i] * 2048.0 + 0.5; f[i] = x;");
}

TEST(a_packed_zero_leaves_the_word_advisory)
{
    assert_v("15360w 16384w", "v[i] = packHalf2x16(vec2(f[i] + 1.0, 0.0));");
}

/* As written it is exactly 1, but a + (b + c) may be 0 or 4. */
TEST(a_range_allows_for_rearrangement)
{
    assert_range(RUN("if (i == 0) f[0] = (f[1] * 67108864.0 - f[2] * 33554432.0) + f[1];"), 0, 0, 4,
                 200);
    assert_f("1", "precise float x = (f[1] * 67108864.0 - f[2] * 33554432.0) + f[1];"
                  "if (i == 0) f[0] = x;");
    assert_f("11", "if (i == 0) f[0] = (f[3] + f[4]) * f[2] - f[3];");
}

TEST(functions_have_vulkans_precision)
{
    const MachineRun *run = RUN("if (i != 0) return; float one = f[1], two = f[2];"
                                "f[0] = 6.0 / two; f[1] = exp2(two); f[2] = sin(one);"
                                "f[3] = log2(one); f[4] = sqrt(f[4]); f[5] = pow(two, 3.0);"
                                "f[6] = length(vec2(3, 4) * one); f[7] = atan(one, one);");
    assert_range(run, 0, 3 - 2.5 * 0x1p-22, 3 + 2 * 0x1p-22, 2e-6);
    assert_range(run, 1, 4 - 7 * 0x1p-22, 4 + 7 * 0x1p-22, 3e-6);
    assert_range(run, 2, 0.8414710 - 0x1p-11 + 1e-7, 0.8414710 + 0x1p-11 - 1e-7, 1e-6);
    assert_range(run, 3, -0x1p-21, 0x1p-21, 1e-9);
    assert_range(run, 4, 2 - 4 * 0x1p-23, 2 + 4 * 0x1p-23, 2e-6);
    assert_range(run, 5, 8 - 1e-5, 8 + 1e-5, 1e-4);
    assert_range(run, 6, 5 - 2e-6, 5 + 2e-6, 3e-6);
    assert_range(run, 7, 0.7853982 - 4096 * 0x1p-24, 0.7853982 + 4096 * 0x1p-24, 2e-4);
    assert_f("? ? ? ?", "if (i != 0) return; f[3] = sin(f[4]); f[2] = sqrt(-f[1]);"
                        "f[1] = 1.0 / f[0]; f[0] = log(f[0]);");
}

TEST(exact_functions)
{
    assert_f("2..3 2 -3 0.5 0.75 3 20 1.5 1 2",
             "if (i != 0) return; float x = f[1] * 2.5, whole; int e;"
             "f[0] = round(x); f[1] = roundEven(x); f[2] = floor(-x); f[3] = fract(x);"
             "f[4] = frexp(f[6], e); f[5] = float(e); f[6] = ldexp(x, 3);"
             "f[7] = mix(1.0, 2.0, modf(x, whole)); f[8] = step(whole, x); f[9] = clamp(x, 0.0, "
             "whole);");
    assert_v("1073757184 -16711936", "if (i != 0) return; v[0] = packHalf2x16(vec2(f[1], f[2]));"
                                     "v[1] = packUnorm4x8(vec4(-f[1], f[1], f[0], f[9]));");
}

TEST(nan_and_infinity_need_a_float_control)
{
    static const char body[] = "float big = specials[0]; if (i != 0) return;"
                               "f[0] = big + 1.0; f[2] = big - specials[0]; f[3] = exp(-big);"
                               "f[1] = big > 5.0 ? 1.0 : 2.0;";
    static const char declarations[] = "layout(push_constant) uniform P { float specials[1]; };";
    MachineDispatch dispatch = {.push_constants = (float[]){INFINITY}, 4};
    assert_f("? ? ? ?", body, declarations, .dispatch = dispatch);
    assert_f("inf 1 ? ?", body, declarations, .mode = PRESERVE, .dispatch = dispatch);
}

TEST(denormals_may_be_flushed)
{
    static const char body[] = "if (i == 0) { f[0] = uintBitsToFloat(v[1]); f[1] = f[0] * f[2]; }";
    assert_f("1.40129846e-45 -0..2.80259693e-45", body);
    assert_f("1.40129846e-45 2.80259693e-45", body, .mode = SpvExecutionModeDenormPreserve);
}

TEST(halves_and_doubles)
{
    assert_f("2048 2048..2050 2050", "f[i] = float(float16_t(f[i]) + 2048.0hf);");
    assert_f("16777216 16777216..16777218", "f[i] = float(double(f[i]) + 16777216.0lf);");
}

TEST(subgroup_instructions)
{
    assert_v("0 0 1 3 0 4 9 15", "v[i] = subgroupExclusiveAdd(v[i]);", .local = 8);
    assert_v("1 1 5 5", "v[i] = subgroupClusteredAdd(v[i], 2u);");
    assert_v("0 -1 -2 -3", "v[i] = subgroupInclusiveMin(-int(v[i]));");
    assert_v("2 4 2 4", "v[i] = subgroupPartitionedAddNV(v[i], subgroupPartitionNV(v[i] & 1u));");
    assert_v("3 2 1 0", "v[i] = subgroupQuadSwapDiagonal(uvec2(9, v[i])).y;");
    assert_v("10 11 11 12", "uvec4 b = subgroupBallot(v[i] % 2u == 0u);"
                            "v[i] = 10u + subgroupBallotExclusiveBitCount(b);");
    assert_v("1 0 7 0", "if (i != 3u) v[i] = swizzleInvocationsAMD(v[i], uvec4(1, 0, 3, 2))"
                        "+ writeInvocationAMD(0u, 7u, 2u); else v[i] = mbcntAMD(8UL);");
    assert_v("8128", "uint sum = subgroupAdd(i); if (subgroupElect()) v[0] = sum;", .local = 128,
             .size = 128);
    assert_stops(REMARK_UNDEFINED, "has clusters of 8 lanes, in a subgroup of 4",
                 "v[i] = subgroupClusteredAdd(v[i], 8u);");
    assert_stops(REMARK_UNDEFINED, "the same in all active lanes",
                 "v[i] = subgroupBroadcast(v[i], lane);");
}

TEST(an_inactive_lane_is_named_and_spreads_only_to_what_reads_it)
{
    const MachineRun *run =
        RUN("if (i != 2u) v[i] = subgroupInclusiveAdd(subgroupShuffle(v[i], i == 1u ? 2u : 3u));");
    assert_words(run, 0, "3 ? 2 ?");
    assert_contains(remarks_of(run), "reads lane 2, which is inactive");
    assert_contains(remarks_of(RUN("v[i] = subgroupShuffleDown(v[i], 1u);")),
                    "reads beyond the subgroup's 4 lanes, in lane 3");
}

TEST(float_scans_take_ranges)
{
    assert_f("6 6", "f[i] = subgroupAdd(f[i]);");
    assert_range(RUN("f[i] = subgroupAdd(f[i] / f[8]);"), 0, 0.75 - 1e-7, 0.75 + 1e-7, 2e-6);
    assert_range(RUN("f[i] = subgroupMul((f[i] - 2.5) / f[9] * f[9]);"), 0, -0.9375, -0.9375, 2e-4);
    assert_f("? -0..0", "f[i] = subgroupExclusiveMin(f[i]);");
    assert_f("inf -0..0", "f[i] = subgroupExclusiveMin(f[i]);", .mode = PRESERVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_at_their_width),
        cmocka_unit_test(bit_instructions),
        cmocka_unit_test(undefined_operands_give_unspecified_values),
        cmocka_unit_test(an_unspecified_value_is_harmless_until_it_is_used),
        cmocka_unit_test(composites_and_calls),
        cmocka_unit_test(buffer_layouts),
        cmocka_unit_test(specialization_and_push_constants),
        cmocka_unit_test(the_interface_is_described),
        cmocka_unit_test(an_image_is_refused_by_name),
        cmocka_unit_test(a_dot_product_runs_unless_it_saturates),
        cmocka_unit_test(a_float_is_exact_only_if_it_needs_no_rounding),
        cmocka_unit_test(mediump_promises_only_what_a_half_holds),
        cmocka_unit_test(a_packed_zero_leaves_the_word_advisory),
        cmocka_unit_test(a_range_allows_for_rearrangement),
        cmocka_unit_test(functions_have_vulkans_precision),
        cmocka_unit_test(exact_functions),
        cmocka_unit_test(nan_and_infinity_need_a_float_control),
        cmocka_unit_test(denormals_may_be_flushed),
        cmocka_unit_test(halves_and_doubles),
        cmocka_unit_test(subgroup_instructions),
        cmocka_unit_test(an_inactive_lane_is_named_and_spreads_only_to_what_reads_it),
        cmocka_unit_test(float_scans_take_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
