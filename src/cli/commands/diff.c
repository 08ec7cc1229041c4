#include "report/diff.h"
#include "cli/commands.h"
#include "cli/run_status.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *max_growth;
static bool list_all;

static bool parse_percent(const char *text, double *percent)
{
    char *end;
    *percent = strtod(text, &end);
    return end != text && (!*end || strcmp(end, "%") == 0) && *percent >= 0;
}

static ExitStatus print_diff(const RunSet *before, const RunSet *after, const DiffOptions *options)
{
    Text text = {0};
    Score score = write_diff(&text, before, after, options);
    fputs(text_string(&text), stdout);
    text_free(&text);
    /* A regression is one, however much else is missing. */
    return score.failures ? EXIT_WENT_WRONG : status_of_run(score_outcome(&score));
}

static ExitStatus diff(Positionals folders)
{
    DiffOptions options = {INFINITY, list_all};
    if (max_growth && !parse_percent(max_growth, &options.max_growth))
        return complain("--max-growth takes a percentage such as 5 or 2.5, not '%s'", max_growth);
    RunSet before = {0}, after = {0};
    Error error;
    bool loaded = run_set_load(&before, &folders.items[0], 1, &error) &&
                  run_set_load(&after, &folders.items[1], 1, &error);
    ExitStatus status = loaded ? print_diff(&before, &after, &options) : complain("%s", error.text);
    run_set_free(&before);
    run_set_free(&after);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .usage = "OLD_DIR NEW_DIR",
    .summary = "Show what broke, was fixed, appeared, vanished or changed in size between two runs",
    .details = "A folder may hold shards, or a subfolder for each device. The exit status is 1 on "
               "a regression: a case that goes wrong and did not before, or in a worse way, an "
               "unexpected pass, or growth past --max-growth. Otherwise it is 2 if the new results "
               "are incomplete or nothing ran.",
    .min_operands = 2,
    .max_operands = 2,
    .options =
        (const Option[]){
            {"max-growth", "PERCENT",
             "the most that a shader's instruction or register count may grow; no limit by default",
             .text = &max_growth},
            {"all", NULL, "list every change, however many there are", .flag = &list_all},
            {0}},
    .examples = (const Example[]){{"before after", "did a driver change break anything?"},
                                  {"before after --max-growth 5",
                                   "also fail if any code grew by more than 5%"},
                                  {0}},
    .run = diff,
};
