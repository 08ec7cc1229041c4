/* Whatever the reader accepts must go into every report, and read back after it is written. */
#include "fuzz.h"

#include "report/diff.h"
#include "report/formats/formats.h"
#include "report/text_report.h"
#include "results/results_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void check_round_trips(Arena *arena, const Run *run)
{
    for (size_t i = 0; i < run->case_count; i++) {
        const CaseResult *result = run->cases[i].result;
        Text line = {0};
        CaseResult copy;
        Error error;
        result_to_line(result, &line);
        require(result_from_line(arena, line.bytes, line.length, &copy, &error));
        require(copy.verdict.status == result->verdict.status &&
                copy.verdict.lanes == result->verdict.lanes);
        text_free(&line);
    }
}

static void check_reports(const RunSet *set)
{
    Text text = {0};
    write_csv(&text, set);
    write_html(&text, set);
    write_junit(&text, set);
    write_markdown(&text, set);
    add_text_report(&text, &set->runs[0].header, &set->runs[0].summary, false);
    require(write_diff(&text, set, set, &(DiffOptions){0}).failures == 0);
    require(strlen(text.bytes) == text.length && !strchr(text.bytes, '\x1b'));
    text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    int file = memfd_create("results", 0);
    require(write(file, data, size) == (ssize_t)size);
    const char *path = arena_printf(&arena, "/proc/self/fd/%d", file);
    RunSet set;
    Error error;
    if (run_set_load(&set, &path, 1, &error)) {
        check_round_trips(&arena, &set.runs[0]);
        check_reports(&set);
    }
    run_set_free(&set);
    close(file);
    arena_free(&arena);
    return 0;
}
