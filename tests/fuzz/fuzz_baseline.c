/* The same text goes to the parsers of baselines, skips and flakes, known bugs and their cases. */
#include "fuzz.h"
#include "results/expectations/expectations.h"

#include <stdlib.h>

static const char name[] = "khr.add.exclusive.i32.branch.varying";

/* What is written from a good baseline must be a good baseline. */
static void try_baseline(Arena *arena, ListFile file)
{
    Baseline baseline = {0}, rewritten = {0};
    Error error;
    if (!baseline_parse(&baseline, arena, file, &error))
        return;
    baseline_record(&baseline, name, STATUS_CRASH, false);
    Text text = {0};
    baseline_write(&text, &baseline, baseline.files,
                   &(BaselineEntry){.name = name, .status = STATUS_CRASH}, 1);
    file.text = text_finish(&text, arena);
    if (!baseline_parse(&rewritten, arena, file, &error) ||
        !baseline_allows(baseline_find(&rewritten, name), STATUS_CRASH))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error;
    Text text = {0};
    text_add_bytes(&text, size ? (const char *)data : "", size);
    ListFile file = {"input", text_finish(&text, &arena)};
    try_baseline(&arena, file);

    RegexList regexes = {0};
    if (regex_list_parse(&regexes, file, &error))
        regex_list_match(&regexes, name);
    regex_list_free(&regexes);

    KnownFaults known = {0};
    CaseResult result = {.name = name, .sizes = {{.size = 8, STATUS_FAIL}}, .size_count = 1};
    if (known_parse(&known, &arena, file, &error))
        known_mark(&known, &arena, &result);
    BugList bugs = {0};
    if (is_bug_file(file) && bugs_parse(&bugs, &arena, file, &error) && bugs.count)
        bug_has_symptom(bugs.items, 8, "khr.add idle-lanes gave-zero");
    sightings_parse(&(Sightings){0}, &arena, file, &error);
    arena_free(&arena);
    return 0;
}
