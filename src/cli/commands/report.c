#include "base/file.h"
#include "cli/commands.h"
#include "cli/run_status.h"
#include "report/formats/formats.h"
#include "results/results_file.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *extension;
    void (*write)(Text *text, const RunSet *set);
} Format;

static const Format formats[] = {
    {"html", write_html}, {"md", write_markdown}, {"xml", write_junit}, {"csv", write_csv}};

static const char *out, *format_name;
static bool as_index, check;

static const Format *choose_format(void)
{
    const char *dot = strrchr(out, '.'), *name = format_name ? format_name : dot ? dot + 1 : "";
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(name, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

static bool save_report(const Format *format, const RunSet *set, Error *error)
{
    Text text = {0};
    text_add_bytes(&text, out, (size_t)(basename(out) - out));
    bool saved = !text.length || make_folders(text.bytes, error);
    text_free(&text);
    if (!saved)
        return false;
    if (as_index)
        return save_markdown_index(out, set, error);
    format->write(&text, set);
    if (strcmp(out, "-") == 0)
        fputs(text_string(&text), stdout);
    else
        saved = file_write(out, text_string(&text), text.length, error);
    text_free(&text);
    return saved;
}

/* An unfinished run has already failed its own job, but only the merge can see a shard missing. */
static ExitStatus review(const RunSet *set)
{
    bool lacks_shards = false;
    for (const Run *run = set->runs; run < set->runs + set->count; run++) {
        for (size_t i = 0; i < run->gaps.count; i++)
            complain("%s: %s", run->label, run->gaps.items[i]);
        if (check && run->score.failures)
            complain("%s: cases went wrong or passed unexpectedly; see the report", run->label);
        lacks_shards |= run->lacks_shards;
    }
    if (!check)
        return lacks_shards ? EXIT_TROUBLE : EXIT_CLEAN;
    Score score = run_set_score(set);
    RunOutcome outcome = score_outcome(&score);
    if (outcome == RUN_NOTHING_RAN)
        complain("nothing ran: every selected case was skipped");
    return status_of_run(outcome);
}

static ExitStatus report(Positionals folders)
{
    if (!out)
        return complain("report needs --out FILE (see 'wavects report --help')");
    const Format *format = choose_format();
    if (!format)
        return complain("%s: unknown format; use .html, .md, .xml (JUnit) or .csv",
                        format_name ? format_name : out);
    if (as_index && (format->write != write_markdown || strcmp(out, "-") == 0))
        return complain("--index needs a Markdown file, as in --out README.md");

    RunSet set = {0};
    Error error;
    bool saved = check_not_results(out, &error) &&
                 run_set_load(&set, folders.items, folders.count, &error) &&
                 save_report(format, &set, &error);
    ExitStatus status = saved ? review(&set) : complain("%s", error.text);
    run_set_free(&set);
    return status;
}

const Command report_command = {
    .name = "report",
    .usage = "DIR... --out FILE",
    .summary = "Write an HTML, Markdown, JUnit or CSV report of one run or several",
    .details =
        "A DIR and its subfolders are searched for results.jsonl. Shards are merged, and other "
        "runs are shown side by side. "
        "The exit status is 0 once the report is written, whatever it says, and 2 if a "
        "shard is missing or given twice.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options =
        (const Option[]){{"out", "FILE",
                          "ends in .html, .md, .xml (JUnit) or .csv; - is standard output",
                          .text = &out},
                         {"format", "EXTENSION", "html, md, xml or csv, whatever the file's name",
                          .text = &format_name},
                         {"index", NULL,
                          "write a Markdown page for each driver beside FILE, and in FILE only a "
                          "table that links to them",
                          .flag = &as_index},
                         {"check", NULL,
                          "exit as the run did: 1 on an unexpected result, and 2 if a run is "
                          "unfinished or nothing ran",
                          .flag = &check},
                         {0}},
    .examples =
        (const Example[]){
            {"nightly --out report.html", "one page to open in a browser"},
            {"shard-* --out junit.xml --check", "merge shards, and fail if any case did"},
            {"all-devices --out drivers/README.md --index", "a page for each driver, and an index"},
            {0}},
    .run = report,
};
