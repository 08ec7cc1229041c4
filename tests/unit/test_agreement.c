/* run, report --check, JUnit and diff agree with each other, and with the rules of docs/ci.md, over
 * random statuses, lists, devices, shards and resumes. */
#include "base/file.h"
#include "base/os/process.h"
#include "base/os/scratch.h"
#include "base/random.h"
#include "base/text.h"
#include "cli/commands.h"
#include "scripted_engine.h"
#include "unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROUNDS = 60, MOST_SHARDS = 3, MOST_WORDS = 64 };

/* In three batches. */
static const char *const names[SCRIPTED_CASES] = {
    "khr.add.reduce.u32.uniform.varying", "khr.mul.reduce.u32.uniform.varying",
    "khr.add.reduce.u32.branch.varying",  "khr.mul.reduce.u32.branch.varying",
    "amd.add.reduce.u32.uniform.varying", "amd.min.reduce.u32.uniform.varying",
};
static const char other_case[] = "khr.xor.reduce.u32.uniform.varying";

/* What the lists say about one case. STATUS_SKIP is no entry. */
typedef struct {
    Status baseline, known;
    bool skipped, flaky;
} Listing;

typedef struct {
    unsigned number, devices;
    Listing listings[SCRIPTED_CASES];
    bool fail_fast;
} Round;

static Arena arena;
static Random dice;

static void become_command(void *context, int channel)
{
    (void)channel;
    static const Command *const commands[] = {&run_command, &report_command, &diff_command};
    char *words[MOST_WORDS], *rest = context;
    int count = 0;
    while (count < MOST_WORDS - 1 && (words[count] = strtok(count ? NULL : rest, " ")))
        count++;
    if (!count || !freopen("log", "a", stdout) || dup2(STDOUT_FILENO, STDERR_FILENO) < 0)
        abort();
    Positionals positionals;
    bool help;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(words[0], commands[i]->name) == 0 &&
            command_parse(commands[i], NULL, count, words, &positionals, &help, &(Error){0})) {
            ExitStatus status = commands[i]->run(positionals);
            fflush(stdout);
            _exit((int)status);
        }
    abort();
}

/* In a process of its own, since a command's options are static. */
static int wavects(const char *line)
{
    Child child;
    Error error;
    assert_true(child_start(&child, become_command, arena_strdup(&arena, line), &error));
    ProcessEnd end = child_stop(&child, INFINITY);
    assert_int_equal(end.how, PROCESS_EXITED);
    return end.code;
}

static void save(const char *path, Text *text)
{
    assert_true(file_write(path, text_string(text), text->length, &(Error){0}));
    text_free(text);
}

static void save_lists(const Listing *listings)
{
    Text baselines[2] = {0}, skips = {0}, flakes = {0}, known = {0};
    for (size_t i = 0; i < SCRIPTED_CASES; i++) {
        const Listing *listing = &listings[i];
        if (listing->baseline)
            text_printf(&baselines[i % 2], "%s,%s\n", names[i], status_names[listing->baseline]);
        if (listing->known)
            text_printf(&known, "rule: r\n%s %s\n", status_names[listing->known], names[i]);
        if (listing->skipped)
            text_printf(&skips, "%s\n", names[i]);
        if (listing->flaky)
            text_printf(&flakes, "%s\n", names[i]);
    }
    save("even", &baselines[0]);
    save("odd", &baselines[1]);
    save("skips", &skips);
    save("flakes", &flakes);
    save("known", &known);
}

static int run(const Round *round, const char *folder, const char *more)
{
    Text line = {0};
    text_printf(&line, "run --out %s %s", folder, more);
    for (size_t i = 0; i < SCRIPTED_CASES; i++)
        text_printf(&line, " %s", names[i]);
    text_add(&line, " --baseline even --baseline odd --skips skips --flakes flakes --known known");
    text_add(&line, round->devices > 1 ? " --device 0 --device 1" : "");
    text_add(&line, round->fail_fast ? " --fail-fast" : "");
    return wavects(text_finish(&line, &arena));
}

static Status any_fault(void)
{
    return (Status)(STATUS_FLAKE + random_below(&dice, STATUS_COUNT - STATUS_FLAKE));
}

/* Mostly a list that excuses the status, or few rounds would be green. */
static Listing draw_listing(Status status)
{
    Listing listing = {.skipped = random_one_in(&dice, 8)};
    bool is_fault = status > STATUS_ERROR;
    Status listed = is_fault && !random_one_in(&dice, 8) ? status : any_fault();
    unsigned kind = random_below(&dice, is_fault ? 3 : 20);
    if (kind == 0)
        listing.baseline = listed;
    if (kind == 1)
        listing.known = listed;
    listing.flaky = kind == 2 || random_one_in(&dice, 20);
    return listing;
}

static Round draw_round(unsigned number)
{
    Round round = {number, 1 + random_one_in(&dice, 3), .fail_fast = random_one_in(&dice, 5)};
    bool supports_nothing = random_one_in(&dice, 8), second_differs = random_one_in(&dice, 2);
    for (size_t i = 0; i < SCRIPTED_CASES; i++) {
        Status status = (Status)random_below(&dice, STATUS_COUNT);
        if (random_one_in(&dice, 2))
            status = STATUS_PASS;
        engine_script.statuses[0][i] = supports_nothing ? STATUS_SKIP : status;
        engine_script.statuses[1][i] =
            second_differs && random_one_in(&dice, 4) ? any_fault() : status;
        round.listings[i] = draw_listing(status);
    }
    return round;
}

static bool is_red(Status status, const Listing *listing)
{
    if (status == STATUS_ERROR)
        return true;
    if (listing->flaky || listing->baseline == STATUS_FLAKE)
        return false;
    if (listing->baseline)
        return status != listing->baseline;
    return status > STATUS_ERROR && status != listing->known;
}

/* The rules, written without the code under test. */
static int status_by_the_manual(const Round *round, unsigned first_device, unsigned devices)
{
    bool ran = false, red = false;
    for (unsigned device = first_device; device < first_device + devices; device++)
        for (size_t i = 0; i < SCRIPTED_CASES; i++) {
            Status status = engine_script.statuses[device][i];
            if (status != STATUS_SKIP && !round->listings[i].skipped) {
                ran = true;
                red |= is_red(status, &round->listings[i]);
            }
        }
    return red ? 1 : ran ? 0 : 2;
}

static void expect(const Round *round, const char *what, int status, int expected)
{
    size_t length;
    if (status != expected)
        fail_msg("round %u: %s gave %d, not %d\n%s", round->number, what, status, expected,
                 file_read(&arena, "log", SIZE_MAX, &length, &(Error){0}));
}

/* diff differs in two ways, both documented: it gives 1 for a regression in incomplete results, and
 * 2 if nothing ran on one device, where the old side ran something. */
static void expect_of_diff(const Round *round, const char *folder, int expected, bool whole)
{
    int status = wavects(arena_printf(&arena, "diff ../old%u %s", round->devices, folder));
    if (!whole && status_by_the_manual(round, 0, round->devices) == 1 && status == 1)
        return;
    for (unsigned device = 0; device < round->devices && !expected; device++)
        expected = status_by_the_manual(round, device, 1) == 2 ? 2 : 0;
    expect(round, "diff", status, expected);
}

static void expect_of_readers(const Round *round, const char *folder, int expected, bool whole)
{
    unlink("junit.xml");
    const char *report = arena_printf(&arena, "report %s --check --out junit.xml", folder);
    expect(round, "report --check", wavects(report), expected);
    const char *junit = file_read_text(&arena, "junit.xml", SIZE_MAX, &(Error){0});
    assert_non_null(junit);
    expect(round, "JUnit", strstr(junit, "<failure") || strstr(junit, "<error"), expected != 0);
    expect_of_diff(round, folder, expected, whole);
}

static void try_whole_run(const Round *round, int expected)
{
    expect(round, "run", run(round, "new", ""), expected);
    expect_of_readers(round, "new", expected, true);
}

static void try_shards(const Round *round, int expected)
{
    unsigned count = 2 + random_below(&dice, MOST_SHARDS - 1);
    unsigned missing = random_one_in(&dice, 4) ? 1 + random_below(&dice, count) : 0;
    bool red = false;
    for (unsigned shard = 1; shard <= count; shard++)
        if (shard != missing)
            red |= run(round, arena_printf(&arena, "new/%u", shard),
                       arena_printf(&arena, "--shard %u/%u", shard, count)) == 1;
    if (!missing)
        expect(round, "some shard", red, expected == 1);
    expect_of_readers(round, "new", missing ? 2 : expected, !missing);
}

static void tear_last_line(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        assert_int_equal(truncate(path, status.st_size - 2 - random_below(&dice, 20)), 0);
}

/* The first part runs under other lists, and may break off. */
static void try_resuming(const Round *round, int expected)
{
    Listing earlier[SCRIPTED_CASES];
    for (size_t i = 0; i < SCRIPTED_CASES; i++)
        earlier[i] = draw_listing(engine_script.statuses[0][i]);
    save_lists(earlier);
    engine_script.dies_after = random_below(&dice, SCRIPTED_CASES);
    int first = run(round, "new", "");
    expect(round, "report --check of the first part", wavects("report new --check --out r.csv"),
           first);
    engine_script.dies_after = 0;
    if (random_one_in(&dice, 2))
        tear_last_line("new/results.jsonl");
    save_lists(round->listings);
    expect(round, "run --resume", run(round, "new", "--resume"), expected);
    expect_of_readers(round, "new", expected, true);
}

/* Both devices are opened to be named, and then each for its turn. */
static void try_losing_a_device(Round *round)
{
    round->fail_fast = false;
    engine_script.failing_open = 3 + random_below(&dice, 2);
    expect(round, "run without a device", run(round, "new", ""), 2);
    engine_script.failing_open = 0;
    expect_of_readers(round, "new", 2, false);
}

TEST(the_four_verdicts_agree)
{
    const char *rounds = getenv("AGREEMENT_ROUNDS");
    unsigned seen[3] = {0}, count = rounds ? (unsigned)strtoul(rounds, NULL, 10) : ROUNDS;
    for (unsigned number = 0; number < count; number++) {
        const char *folder = arena_printf(&arena, "%u", number);
        assert_true(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
        dice = random_stream(number, "agreement");
        Round round = draw_round(number);
        save_lists(round.listings);
        int expected = status_by_the_manual(&round, 0, round.devices);
        seen[expected]++;
        if (number % 3 == 0)
            try_resuming(&round, expected);
        else if (number % 3 == 1)
            try_shards(&round, expected);
        else if (round.devices > 1 && random_one_in(&dice, 2))
            try_losing_a_device(&round);
        else
            try_whole_run(&round, expected);
        assert_int_equal(chdir(".."), 0);
    }
    assert_true(seen[0] && seen[1] && seen[2]);
}

int main(void)
{
    Error error;
    const char *scratch = scratch_make(&arena, &error);
    if (!scratch || chdir(scratch) != 0)
        return 1;
    memcpy(engine_script.names, names, sizeof names);
    /* diff's old sides share no case with the new ones, and so excuse nothing. */
    wavects(arena_printf(&arena, "run %s --out old1", other_case));
    wavects(arena_printf(&arena, "run %s --out old2 --device 0 --device 1", other_case));
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_four_verdicts_agree)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_remove(scratch);
    arena_free(&arena);
    return failures;
}
