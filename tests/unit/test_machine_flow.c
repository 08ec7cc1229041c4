/* The oracle for whole shaders: control flow, reconvergence, memory and its ordering. */
#include "machine_runs.h"

TEST(lanes_take_their_own_ways)
{
    assert_v_both_ways("0 1 1 4", "uint sum = 0u; for (uint k = 0u; ; k++) { if (k > v[i]) break;"
                                  "if (k == 2u) continue; sum += k; } v[i] = sum;");
    assert_v_both_ways(
        "11 10 5 7", "v[i] = pick(v[i]);",
        "uint pick(uint x) { uint r = 0u; switch (x) { case 0u: r = 1u;"
        "case 1u: r += 10u; break; case 2u: return 5u; default: r = 7u; } return r; }");
    assert_v_both_ways("1 21 12 21", "uint a = 1u, b = 2u, n = v[i];"
                                     "while (n-- != 0u) { uint t = a; a = b; b = t; }"
                                     "v[i] = i == 0u ? 1u : 10u * a + b;");
}

TEST(lanes_are_together_in_a_branch_and_after_one_that_all_leave)
{
    assert_v_both_ways("2 4 2 4",
                       "if (i % 2u == 0u) v[i] = subgroupAdd(i); else v[i] = subgroupXor(i) + 2u;");
    assert_v("4 4 4 4 4", "if (i % 2u == 0u) f[i] = 1.0; v[i] = subgroupAdd(1u);", .local = 8);
    assert_v("4 4 4 4", "for (uint k = 0u; k < i; k++) f[i]++; v[i] = subgroupAdd(1u);",
             .local = 8);
    assert_v("3 3 3 3", "if (i == 3u) return; v[i] = subgroupAdd(1u);");
}

TEST(an_inner_merge_needs_maximal_reconvergence)
{
    static const char body[] = "if (i < 3u) { if (i == 0u) f[i] = 1.0; v[i] = subgroupAdd(1u); }";
    const MachineRun *run = RUN(body);
    assert_words(run, 0, "3w 3w 3w 3");
    assert_contains(remarks_of(run), "relies on which lanes run together after they part at");
    assert_v("3w 3w 3w 3", body, .mode = SUBGROUP_UNIFORM);
    assert_v("3 3 3 3", body, .mode = MAXIMAL);
}

/* The first subgroup is whole, but the workgroup is not. */
TEST(by_default_the_whole_workgroup_must_come_to_a_merge)
{
    static const char body[] =
        "if (i == 7u) return; if (i == 0u) f[i] = 1.0; v[i] = subgroupAdd(1u);";
    assert_v("4w 4w 4w 4w 3", body, .local = 8);
    assert_v("4 4 4 4 3", body, .local = 8, .mode = SUBGROUP_UNIFORM);
}

TEST(iterations_of_a_divergent_loop_may_mix)
{
    static const char body[] =
        "uint x = 1u << v[i]; for (uint k = 0u; k < i; k++) x = subgroupXor(x);"
        "v[i] = x;";
    assert_v("1 14w 0w 0w", body);
    assert_v_both_ways("1 14 0 0", body, .mode = MAXIMAL);
    static const char at_break[] =
        "for (uint k = 0u; ; k++) if (k == i / 2u) { v[i] = subgroupAdd(i); break; }";
    assert_v("1w 1w 5w 5w", at_break);
    assert_v("1 1 5 5", at_break, .mode = MAXIMAL);
}

TEST(selectors_that_share_a_case_are_loose_even_under_maximal_reconvergence)
{
    assert_v("1 2w 2w 1",
             "switch (v[i]) { case 0u: v[i] = subgroupAdd(1u); break;"
             "case 1u: case 2u: v[i] = subgroupAdd(1u); break;"
             "default: v[i] = subgroupAdd(1u); }",
             .mode = MAXIMAL);
}

TEST(a_branch_on_an_advisory_value_makes_all_advisory)
{
    assert_v("7w 1w", "if (i < 3u) { if (i == 0u) f[i] = 1.0; if (subgroupElect()) v[i] = 7u; }");
}

#define OPEN "uint open = subgroupShuffleUp(1u, 1u);" /* in lane 0 */

TEST(a_branch_on_an_unspecified_value_goes_both_ways)
{
    assert_v_both_ways("? 9 9 9 4 5 6 7 1 1 1 1",
                       OPEN "if (open == 1u) v[i] = 9u; v[8u + i] = 1u;");
    assert_v("? 1 1 1 ? 5", OPEN "if (open == 1u) v[i] = 1u; else v[4u + i] = 1u;");
    assert_v("? ? ? ?", OPEN "if (open == 1u) v[i] = subgroupAdd(1u);");
    assert_v("? 1 2 3", OPEN "if (open == 1u) return; v[i] = 9u;");
    assert_v_both_ways("? 3 3 3 8", OPEN "uint n = 0u; for (uint k = 0u; k < open; k++) n += 3u;"
                                         "v[i] = n; v[4u + i] = 8u;");
}

TEST(a_store_to_an_unspecified_address_spoils_its_buffer)
{
    const MachineRun *run = RUN(OPEN "v[open + i] = 0u; f[i] = 2.0;");
    assert_words(run, 0, "? ? ? ? ? ?");
    assert_words(run, 1, "2 2");
    assert_contains(remarks_of(run), "uses an unspecified index or address");
    assert_v("? 9 9 9", OPEN "v[i] = v[8u + open];");
}

TEST(access_out_of_range_is_undefined)
{
    assert_stops(REMARK_OUT_OF_RANGE,
                 "writes byte 256 of buffer V (set 0, binding 0), which has 256",
                 "v[61u + i] = 0u;");
    assert_stops(REMARK_OUT_OF_RANGE, "uses the index -1", "f[i] = float(v[int(i) - 1]);");
    assert_stops(REMARK_OUT_OF_RANGE, "the index 3, which is out of range, in a (invocation 3)",
                 "uint a[3] = uint[3](1u, 2u, 3u); v[i] = a[i];");
    assert_stops(REMARK_OUT_OF_RANGE, "in the shared variable s", "s[i] = 0u;",
                 "shared uint s[3];");
}

static bool may_be_out_of_range(const char *index)
{
    const char *body = arena_printf(
        &arena, "uint x = subgroupShuffleDown(i, 1u), k = %s; f[i] = float(v[k]);", index);
    return strstr(remarks_of(RUN(body)), "may be out of range") != NULL;
}

TEST(an_unspecified_index_with_a_ceiling_stays_in_range)
{
    static const char *const within[] = {"x & 63u",
                                         "x % 64u",
                                         "min(x, 63u)",
                                         "x >> 26",
                                         "8u + 2u * (x & 15u)",
                                         "clamp(int(x), 0, 63)"};
    static const char *const beyond[] = {"x",
                                         "x & 64u",
                                         "x % 65u",
                                         "x >> 25",
                                         "(x & 63u) + 1u",
                                         "(x & 7u) - 1u",
                                         "min(int(x), 63)",
                                         "x == 0u ? x & 7u : x"};
    for (size_t i = 0; i < COUNT_OF(within); i++)
        assert_false(may_be_out_of_range(within[i]));
    for (size_t i = 0; i < COUNT_OF(beyond); i++)
        assert_true(may_be_out_of_range(beyond[i]));
}

TEST(a_buffer_is_picked_by_a_uniform_index)
{
    static const char buffers[] = "layout(binding = 2) buffer B { uint w[]; } b[2];";
    assert_v("0 1 2 3", "v[i] = b[v[9] - 8u].w[i];", buffers);
    assert_stops(REMARK_UNDEFINED, "an index that differs between lanes", "v[i] = b[i & 1u].w[i];",
                 buffers);
}

TEST(two_variables_on_one_binding_need_not_alias)
{
    static const char view[] = "layout(binding = 0) buffer W { uint w[]; };";
    assert_v("8 9 10 11", "v[i] = w[8u + i];", view);
    assert_v("7w 7w 7w 7w", "w[8u + i] = 7u; v[i] = v[8u + i];", view);
}

TEST(a_loop_whose_end_is_unspecified_is_named)
{
    assert_contains(
        remarks_of(RUN("for (uint k = subgroupShuffleDown(i, 1u); k > 0u; k--) v[i]++;")),
        "starts a loop that may not end");
}

TEST(a_loop_whose_end_is_only_rounded_or_ordered_is_not_named)
{
    static const char *const bodies[] = {
        "for (float x = f[i + 1u] / 3.0; x < 3.0; x += 1.0 / 3.0) v[i]++;",
        "for (uint k = atomicAdd(v[9], 1u); k > 0u; k--) v[i]++;",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const MachineRun *run = RUN(bodies[i], .dispatch.any_atomic_order = true);
        assert_words(run, 0, "?");
        assert_null(strstr(remarks_of(run), "starts a loop"));
    }
}

TEST(an_atomic_needs_to_see_the_store_before_it)
{
    assert_v("4w", "if (i == 3u) v[0] = 0u; barrier(); atomicAdd(v[0], 1u);");
    assert_v("4", "if (i == 3u) v[0] = 0u; memoryBarrierBuffer(); barrier(); atomicAdd(v[0], 1u);");
}

TEST(unordered_stores_of_unspecified_values_may_race)
{
    assert_contains(remarks_of(RUN("v[0] = i / (v[9] - 9u);")), "may have a data race");
}

TEST(buffer_addresses)
{
    static const char pointer[] =
        "layout(buffer_reference, buffer_reference_align = 4) buffer P { uint w[]; };";
    assert_v("0 1 8 9 10 11", "P p = P(0x10008UL); p.w[i] = v[8u + i];", pointer);
    assert_stops(REMARK_OUT_OF_RANGE, "writes the address 0x10100, which is in no buffer",
                 "P p = P(0x100f8UL); p.w[i] = v[0];", pointer);
    assert_stops(REMARK_UNDEFINED, "not aligned to the 16 bytes",
                 "Q q = Q(0x10004UL); vec4 x = q.x; f[i] = x.y;",
                 "layout(buffer_reference) buffer Q { vec4 x; };");
}

TEST(a_loop_that_does_not_end_is_stopped)
{
    assert_stops(REMARK_LIMIT, "starts a loop that hasn't ended", "while (v[9] != 0u) f[i] = 1.0;",
                 .dispatch.step_limit = 10000);
    assert_stops(REMARK_LIMIT, "would need more than 1 MB", "a[i] = 1u; v[i] = a[i];",
                 "uint a[20000];", .dispatch.megabyte_limit = 1);
}

#define SLOTS "shared uint s[8];"

TEST(barriers_order_shared_memory)
{
    assert_v("7 6 5 4 3", "s[i] = i; barrier(); v[i] = s[7u - i];", SLOTS, .local = 8);
    assert_stops(REMARK_RACE, "writes in another lane of its subgroup",
                 "s[i] = i; v[i] = s[i ^ 1u];", SLOTS);
    static const char by_subgroup[] = "s[i] = i; subgroupBarrier(); v[i] = s[7u - i];";
    assert_v("7 6 5 4 3", by_subgroup, SLOTS, .local = 8, .size = 8);
    assert_stops(REMARK_RACE, "in another subgroup of its workgroup", by_subgroup, SLOTS,
                 .local = 8);
    assert_stops(REMARK_RACE, "writes byte 0 of the shared variable s",
                 "s[i] = i; barrier(); v[i] = s[0]; if (i == 7u) s[0] = 1u;", SLOTS, .local = 8);
    assert_v("5 ?", "if (i == 0u) s[0] = 5u; barrier(); v[i] = s[i];", SLOTS);
    assert_v("5 ?", "if (gl_WorkGroupID.x == 0u) s[i] = 5u; barrier(); v[gl_WorkGroupID.x] = s[0];",
             SLOTS, .groups = 2);
}

TEST(a_barrier_must_be_reached_by_all)
{
    assert_stops(REMARK_UNDEFINED, "is a barrier that invocation 2 doesn't reach",
                 "if (i != 2u) barrier();");
    assert_stops(REMARK_UNDEFINED, "is a barrier that subgroup 1",
                 "if (i >= 4u) return; barrier();", .local = 8);
}

TEST(a_buffer_needs_a_memory_barrier_too)
{
    assert_v("9 9 9 9 9w", "v[i] = 9u; barrier(); v[4u + i] = v[3u - i];");
    assert_v("9 9 9 9 9", "v[i] = 9u; memoryBarrierBuffer(); barrier(); v[4u + i] = v[3u - i];");
    assert_v("9w", "f[i] = 9.0; memoryBarrierBuffer(); barrier(); v[i] = uint(f[3u - i]);");
}

TEST(writes_race_unless_they_agree)
{
    assert_v("6", "v[0] = subgroupAdd(i);");
    assert_stops(REMARK_RACE, "gives another value", "v[0] = i;");
    assert_stops(REMARK_RACE, "in another workgroup", "v[i] += 1u;", .groups = 2);
}

TEST(atomics_leave_what_every_order_leaves)
{
    assert_v("8 3 ? 7 ?",
             "atomicAdd(v[0], 1u); atomicMax(v[1], i); atomicExchange(v[2], i);"
             "atomicExchange(v[3], 7u); atomicAdd(v[4], 1u); atomicXor(v[4], 1u);",
             .groups = 2);
    assert_f("4", "atomicAdd(f[0], 1.0);");
    assert_v(
        "?",
        "if (i == 0u) s = 16777216.0; barrier(); atomicAdd(s, 1.0); barrier(); v[0] = uint(s);",
        "shared float s;");
    assert_stops(REMARK_RACE, "accesses atomically", "atomicAdd(v[0], 1u); f[i] = float(v[0]);");
    assert_stops(REMARK_RACE, "too narrow a scope", "atomicAdd(v[0], 1u, gl_ScopeWorkgroup, 0, 0);",
                 .groups = 2);
}

TEST(the_oracle_chooses_an_order_unless_told_not_to)
{
    static const char body[] = "v[1u + i] = atomicAdd(v[0], 2u);";
    const MachineRun *run = RUN(body);
    assert_words(run, 0, "8 0 2 4 6");
    assert_true(run->chose_atomic_order);
    assert_int_equal(run->most_atomics, 1);
    assert_v("8 ? ? ? ?", body, .dispatch.any_atomic_order = true);
}

TEST(sizes_are_compared)
{
    size_t buffer, offset;
    static const char body[] = "v[i] = i < 4u ? 1u : subgroupMin(i);";
    static const char sum[] = "v[i] = subgroupInclusiveAdd(1u);";
    assert_true(machine_runs_agree(RUN(body, .local = 8), RUN(body, .local = 8, .size = 8), &buffer,
                                   &offset));
    assert_false(machine_runs_agree(RUN(sum, .local = 8), RUN(sum, .local = 8, .size = 8), &buffer,
                                    &offset));
    assert_true(buffer == 0 && offset == 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_take_their_own_ways),
        cmocka_unit_test(lanes_are_together_in_a_branch_and_after_one_that_all_leave),
        cmocka_unit_test(an_inner_merge_needs_maximal_reconvergence),
        cmocka_unit_test(by_default_the_whole_workgroup_must_come_to_a_merge),
        cmocka_unit_test(iterations_of_a_divergent_loop_may_mix),
        cmocka_unit_test(selectors_that_share_a_case_are_loose_even_under_maximal_reconvergence),
        cmocka_unit_test(a_branch_on_an_advisory_value_makes_all_advisory),
        cmocka_unit_test(a_branch_on_an_unspecified_value_goes_both_ways),
        cmocka_unit_test(a_store_to_an_unspecified_address_spoils_its_buffer),
        cmocka_unit_test(access_out_of_range_is_undefined),
        cmocka_unit_test(an_unspecified_index_with_a_ceiling_stays_in_range),
        cmocka_unit_test(a_buffer_is_picked_by_a_uniform_index),
        cmocka_unit_test(two_variables_on_one_binding_need_not_alias),
        cmocka_unit_test(a_loop_whose_end_is_unspecified_is_named),
        cmocka_unit_test(a_loop_whose_end_is_only_rounded_or_ordered_is_not_named),
        cmocka_unit_test(an_atomic_needs_to_see_the_store_before_it),
        cmocka_unit_test(unordered_stores_of_unspecified_values_may_race),
        cmocka_unit_test(buffer_addresses),
        cmocka_unit_test(a_loop_that_does_not_end_is_stopped),
        cmocka_unit_test(barriers_order_shared_memory),
        cmocka_unit_test(a_barrier_must_be_reached_by_all),
        cmocka_unit_test(a_buffer_needs_a_memory_barrier_too),
        cmocka_unit_test(writes_race_unless_they_agree),
        cmocka_unit_test(atomics_leave_what_every_order_leaves),
        cmocka_unit_test(the_oracle_chooses_an_order_unless_told_not_to),
        cmocka_unit_test(sizes_are_compared),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
