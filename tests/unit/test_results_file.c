#include "unit.h"

#include "results/results_file.h"

#define HEADER "{\"format\":1,\"case_count\":2}\n"
#define PASSED "{\"case\":\"a\",\"status\":\"pass\",\"lanes\":8,\"via\":\"native\""

static Arena arena;
static Error error;

static CaseResult round_trip(const CaseResult *result)
{
    Text line = {0};
    CaseResult copy;
    result_to_line(result, &line);
    assert_ptr_equal(strchr(line.bytes, '\n'), line.bytes + line.length - 1);
    assert_true(result_from_line(&arena, line.bytes, line.length, &copy, &error));
    text_free(&line);
    return copy;
}

static ReadStep read_all(const char *content, ResultsReader *reader)
{
    FILE *file = fmemopen(arena_strdup(&arena, content), strlen(content), "r");
    if (!results_open_stream(reader, &arena, file, "r.jsonl", &error))
        return READ_FAILED;
    CaseResult result;
    ReadStep step;
    while ((step = results_next(reader, &arena, &result, &error)) == READ_RESULT)
        continue;
    results_close(reader);
    return step;
}

static void assert_refused(const char *content, const char *message)
{
    ResultsReader reader;
    assert_int_equal(read_all(content, &reader), READ_FAILED);
    assert_contains(error.text, message);
}

TEST(a_passing_case_is_short)
{
    Text line = {0};
    result_to_line(&(CaseResult){.name = "a", .verdict = {STATUS_PASS, .lanes = 8}}, &line);
    assert_string_equal(text_finish(&line, &arena), PASSED "}\n");
}

TEST(a_header_survives_with_a_64_bit_seed)
{
    RunHeader copy, header = {.device = {.name = "gpu",
                                         .features = NEEDS(VOTE) | NEEDS(AMD_MACHINE_CODE),
                                         .max_local_size = {1, 2, 3},
                                         .max_buffer_bytes = UINT32_MAX},
                              .seed = UINT64_MAX - 1,
                              .patterns = (const char *[]){"khr.*", "!*.f64.*"},
                              .pattern_count = 2,
                              .shard = 2,
                              .shard_count = 3,
                              .case_count = 7};
    Text line = {0};
    header_to_line(&header, &line);
    assert_true(starts_with(line.bytes, "{\"format\":1,"));
    assert_true(header_from_line(&arena, line.bytes, line.length, &copy, &error));
    text_free(&line);
    assert_int_equal(copy.seed, UINT64_MAX - 1);
    assert_true(copy.device.features == header.device.features);
    assert_int_equal(copy.device.max_local_size[2], 3);
    assert_int_equal(copy.device.max_buffer_bytes, UINT32_MAX);
    assert_string_equal(copy.patterns[1], "!*.f64.*");
    assert_int_equal(copy.shard, 2);
    assert_null(copy.cases_folder);
}

TEST(a_failure_survives_with_its_evidence)
{
    LaneRow rows[] = {{0, false, false, "9", "", ""}, {1, true, true, "1", "2", "3"}};
    CaseResult copy =
        round_trip(&(CaseResult){.name = "a",
                                 .verdict = {STATUS_FAIL, VIA_EMULATED, BLAME_DRIVER, .lanes = 64,
                                             2, "rule", .evidence = {5, "", rows, 2}},
                                 .sizes = {{32, STATUS_PASS, {10, 2, 3}}, {64, STATUS_FAIL, {0}}},
                                 .size_count = 2,
                                 .known = true,
                                 .driver_output = "\x1b[2J\xff\xc3\xa9\n",
                                 .batch = (const char *[]){"a", "b"},
                                 .batch_count = 2});
    assert_int_equal(copy.verdict.blame, BLAME_DRIVER);
    assert_int_equal(copy.sizes[0].cost.sgprs, 3);
    assert_int_equal(copy.sizes[1].status, STATUS_FAIL);
    assert_true(copy.known && !copy.expected && copy.verdict.evidence.rows[1].wrong);
    assert_string_equal(copy.verdict.evidence.rows[0].actual, "");
    assert_string_equal(copy.driver_output, "\x1b[2J\\xff\xc3\xa9\n");
    assert_string_equal(copy.batch[1], "b");
    assert_null(copy.verdict.message);
}

TEST(any_bytes_can_be_written_and_read)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        char bytes[9] = {0};
        uint64_t bits = (seed + 1) * 0x9e3779b97f4a7c15u | 0x8080808080u;
        memcpy(bytes, &bits, sizeof bits);
        assert_true(strlen(round_trip(&(CaseResult){.name = bytes}).name) >= strlen(bytes));
    }
}

TEST(endless_driver_output_keeps_both_ends)
{
    char *output = arena_printf(&arena, "first%*s", 2 * RESULTS_MAX_STRING_BYTES, "last");
    const char *kept =
        round_trip(&(CaseResult){.name = "a", .driver_output = output}).driver_output;
    assert_true(starts_with(kept, "first") && ends_with(kept, "last"));
    assert_contains(kept, "bytes left out");
}

TEST(a_file_may_be_cut_anywhere_in_its_last_line)
{
    const char *whole = HEADER PASSED "}\n" PASSED "}";
    size_t intact = strlen(HEADER PASSED "}\n");
    ResultsReader reader;
    for (size_t length = intact; length < strlen(whole); length++) {
        assert_int_equal(read_all(arena_printf(&arena, "%.*s", (int)length, whole), &reader),
                         READ_END);
        assert_int_equal(reader.result_count, 1);
        assert_true(results_unfinished(&reader));
    }
    assert_int_equal(read_all(whole, &reader), READ_END);
    assert_false(results_unfinished(&reader));
}

TEST(a_file_that_an_editor_saved_is_read)
{
    ResultsReader reader;
    assert_int_equal(
        read_all("\xef\xbb\xbf{\"format\":1}\r\n\r\n {\"case\":\"a\",\"status\":\"Pass\","
                 "\"lanes\":1,\"via\":\"native\",\"later\":[1]} \r\n",
                 &reader),
        READ_END);
    assert_int_equal(reader.result_count, 1);
}

TEST(bad_files_are_refused_with_line_and_cause)
{
    assert_refused("\n", "the file is empty");
    assert_refused("{\"format\":2,\"seed\":[]}\n", "r.jsonl:1: results format 2 is later");
    assert_refused(PASSED "}\n", "r.jsonl:1: not wavects results");
    assert_refused("{\"format\":1,\"shard\":4,\"shard_count\":3}\n", "no shard 4 of 3");
    assert_refused(HEADER "\n" PASSED "\n" PASSED "}\n", "r.jsonl:3: not valid JSON");
    assert_refused(HEADER "{\"case\":\"a\"}\n", "r.jsonl:2: \"status\" is missing");
    assert_refused(HEADER PASSED ",\"blame\":\"me\"}\n", "\"blame\": expected one of: driver");
    assert_refused(HEADER PASSED ",\"size\":-1}\n", "\"size\": expected a whole number");
    assert_refused(HEADER PASSED ",\"sizes\":[1,2,3,4,5,6,7,8,9]}\n", "at most 8 items");
}

TEST(input_past_a_limit_is_refused)
{
    assert_refused(arena_printf(&arena, HEADER "%*s", RESULTS_MAX_LINE_BYTES + 1, "x"),
                   "r.jsonl:2: longer than the limit");
    char *deep = memset(arena_alloc(&arena, 3000, 1), '[', 2999);
    assert_refused(arena_printf(&arena, HEADER "%s\n", deep), "maximum parsing depth");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passing_case_is_short),
        cmocka_unit_test(a_header_survives_with_a_64_bit_seed),
        cmocka_unit_test(a_failure_survives_with_its_evidence),
        cmocka_unit_test(any_bytes_can_be_written_and_read),
        cmocka_unit_test(endless_driver_output_keeps_both_ends),
        cmocka_unit_test(a_file_may_be_cut_anywhere_in_its_last_line),
        cmocka_unit_test(a_file_that_an_editor_saved_is_read),
        cmocka_unit_test(bad_files_are_refused_with_line_and_cause),
        cmocka_unit_test(input_past_a_limit_is_refused),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
