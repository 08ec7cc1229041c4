/* What a flow promises, and who meets whom in it. */
#include "unit.h"

#include "base/text.h"
#include "cases/catalog.h"

static Arena arena;
static Catalog catalog;

static int load(void **state)
{
    (void)state;
    Error error;
    return !catalog_load(&arena, NULL, &catalog, &error);
}

static int unload(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

/* A letter for each site: W for the whole subgroup, P for predicted, - for nothing. */
static const char *promises(const char *name, Reconvergence rules)
{
    const Flow *flow = flow_named(&catalog.flows, name);
    char *letters = ARENA_NEW(&arena, char, MAX_SITES + 1);
    for (unsigned site = 0; site < flow->site_count; site++)
        letters[site] = "-PW"[flow->sites[site].promise[rules]];
    return letters;
}

TEST(promises_follow_the_three_sets_of_rules)
{
    static const char *const table[][1 + RECONVERGE_COUNT] = {
        {"uniform", "W", "W", "W"},
        {"nested", "PP", "PP", "PP"},
        {"around", "WPW", "WPW", "WPW"},
        {"inner-merge", "P-", "P-", "PP"},
        {"workgroup-branch", "WW", "WW", "WW"},
        {"subgroup-branch", "P-", "PW", "PW"},
        {"switch", "---", "---", "PP-"},
        {"fallthrough", "---", "---", "P-P"},
        {"early-return", "-", "-", "P"},
        {"call-return", "--", "--", "PW"},
        {"uniform-loop", "W", "W", "W"},
        {"loop-branch", "P", "P", "P"},
        {"after-while", "-W", "-W", "PW"},
        {"break-block", "-", "-", "P"},
        {"loop-return", "--", "--", "PP"},
        {"keys", "-", "-", "P"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        for (Reconvergence rules = 0; rules < RECONVERGE_COUNT; rules++)
            if (strcmp(promises(table[i][0], rules), table[i][1 + rules]) != 0)
                fail_msg("%s under rules %d: %s", table[i][0], rules, promises(table[i][0], rules));
}

/* Lane n makes n trips and has key n % 3; lanes 1 and 2 are in the mask. Gives "visit:lanes". */
static const char *tangles(const char *name, unsigned *finishers)
{
    uint32_t control[MAX_LANES] = {0};
    for (unsigned lane = 0; lane < 4; lane++)
        control[lane] = lane << CONTROL_TRIPS_SHIFT | lane % 3 << CONTROL_KEY_SHIFT |
                        (lane == 1 || lane == 2 ? CONTROL_MASK : 0);
    Prediction prediction;
    flow_predict(flow_named(&catalog.flows, name), 0xf, control, 0, &prediction);
    Text text = {0};
    for (unsigned i = 0; i < prediction.tangle_count; i++)
        text_printf(&text, "%s%u:%x", i ? " " : "", prediction.tangles[i].visit,
                    (unsigned)prediction.tangles[i].lanes);
    *finishers = (unsigned)prediction.finishers;
    return text_finish(&text, &arena);
}

TEST(lanes_meet_as_maximal_reconvergence_says)
{
    static const struct {
        const char *flow, *tangles;
        unsigned finishers;
    } table[] = {
        {"both-arms", "0:6 1:9", 0xf},       {"early-return", "0:6", 0x6},
        {"call-return", "0:6 1:f", 0xf},     {"after-while", "0:e 1:c 2:8 3:f", 0xf},
        {"break-block", "0:1 1:2 2:4", 0xf}, {"loop-return", "0:1 1:2 2:4 3:8", 0x8},
        {"keys", "0:9 0:2 0:4", 0xf},        {"fallthrough", "0:9 1:b", 0xf},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        unsigned finishers;
        assert_string_equal(tangles(table[i].flow, &finishers), table[i].tangles);
        assert_int_equal(finishers, table[i].finishers);
    }
}

TEST(misplaced_statements_name_their_line)
{
    static const char *const table[][2] = {
        {"\n  - op\n  - break", "f.yaml:4: `break` needs a `loop`"},
        {"\n  - loop:\n    - switch: [op, break]", "f.yaml:4: `break` needs"},
        {"\n  - return\n  - op", "f.yaml:3: `return` must be the last"},
        {" [{if: done, then: op}]", "f.yaml:2: `if` tests a condition that needs"},
        {" [{if: sunny, then: op}]", "unknown condition `sunny`"},
        {" {loop: {loop: {loop: op}}}", "inside two loops already"},
        {" {loop: {loop: [op, op, op, op]}}", "a flow may hold"},
        {" [return]", "has no `op`"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Catalog fresh = {0};
        Error error;
        const char *text = arena_printf(&arena, "flows:\n mine:%s\n", table[i][0]);
        assert_false(catalog_add_file(&arena, &fresh, "f.yaml", text, &error));
        assert_contains(error.text, table[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(promises_follow_the_three_sets_of_rules),
        cmocka_unit_test(lanes_meet_as_maximal_reconvergence_says),
        cmocka_unit_test(misplaced_statements_name_their_line),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
