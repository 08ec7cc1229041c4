#include "report/formats/markdown.h"

#include "base/escape.h"
#include "report/describe.h"
#include "report/describe_cause.h"
#include "report/formats/formats.h"

enum { MOST_SKIPS = 5 };

void markdown_put(Text *text, Text *plain, const char *markup)
{
    add_markdown(text, text_string(plain));
    text_free(plain);
    text_add(text, markup);
}

/* Unlike a fenced block, this has no delimiter that its content could hold. */
void markdown_put_block(Text *text, Text *plain)
{
    text_add(text, "<pre>\n");
    add_xml_lines(text, text_string(plain));
    text_free(plain);
    text_add(text, "</pre>\n\n");
}

static void add_verdict(Text *text, const Run *run)
{
    for (size_t i = 0; i < run->gaps.count; i++)
        text_printf(text, "> **Incomplete.** %s\n\n", run->gaps.items[i]);
    text_add(text, "**");
    size_t start = text->length;
    describe_bug_count(text, &run->summary.causes);
    text_add(text, text->length > start ? " " : "");
    describe_verdict(text, &run->summary, run_is_whole(run));
    text_add(text, "**\n");
    describe_asides(text, &run->summary);
    text_add(text, "\n");
}

static void add_identity(Text *text, const Run *run)
{
    Text plain = {0};
    text_add(text, "- Device: ");
    describe_device(&plain, &run->header.device);
    markdown_put(text, &plain, "; subgroup size ");
    describe_sizes(text, &run->header.device);
    text_add(text, "\n- Run: ");
    describe_tools(&plain, &run->header);
    markdown_put(text, &plain, "\n\n");
    describe_command(&plain, &run->header, NULL);
    text_add(&plain, "\n");
    markdown_put_block(text, &plain);
}

static void add_families(Text *text, const Summary *summary)
{
    Text rule = {0};
    text_add(text, "| family | via |");
    for (size_t column = 0; column < TALLY_COLUMNS; column++)
        if (summary_shows(summary, column)) {
            text_printf(text, " %s |", tally_column_name(column));
            text_add(&rule, "--:|");
        }
    text_printf(text, "\n|---|---|%s", text_string(&rule));
    text_free(&rule);
    for (size_t i = 0; i < summary->family_count; i++) {
        const FamilyRow *row = summary->families[i];
        text_add(text, "\n| ");
        add_markdown(text, row->family);
        text_printf(text, " | %s |", via_label(row->via));
        for (size_t column = 0; column < TALLY_COLUMNS; column++)
            if (summary_shows(summary, column))
                text_printf(text, " %s |", figure(tally_column(&row->tally, column)).text);
    }
    text_add(text, "\n\n");
}

static void add_skips(Text *text, const CauseSet *all)
{
    size_t count = 0;
    while (count < all->count && cause_kind(all->items[all->count - 1 - count]) == CAUSE_SKIP)
        count++;
    Text plain = {0};
    for (size_t i = 0; i < MIN(count, (size_t)MOST_SKIPS); i++) {
        const Cause *cause = all->items[all->count - count + i];
        text_add(&plain, i ? "; " : "Skipped: ");
        describe_reason(&plain, &cause->simplest);
        text_printf(&plain, " (%s)", figure(cause->count).text);
    }
    if (count > MOST_SKIPS)
        text_printf(&plain, "; %zu more reason%s", count - MOST_SKIPS, plural(count - MOST_SKIPS));
    markdown_put(text, &plain, count ? ".\n\n" : "");
}

static void add_run(Text *text, const Run *run, const char *heading)
{
    add_verdict(text, run);
    add_markdown_bugs(text, run, heading);
    if (run->case_count) {
        text_printf(text, "%s What is safe here\n\n", heading);
        add_markdown_operators(text, run);
    }
    text_printf(text, "%s The run\n\n", heading);
    add_identity(text, run);
    if (run->case_count)
        add_families(text, &run->summary);
    add_skips(text, &run->summary.causes);
}

void add_markdown_page(Text *text, const Run *run)
{
    text_printf(text, MARKDOWN_PAGE_TITLE "%s\n\n", run->label);
    add_run(text, run, "##");
    text_add(text, NOT_CONFORMANCE "\n");
}

const char markdown_comparison_head[] =
    "| driver | size | via | depth | verdict | pass | warn | "
    "wrong | skip | lowered: wrong of all | front end, error | cases | bugs |\n"
    "|---|---|---|---|---|--:|--:|--:|--:|--:|--:|--:|---|\n";

const char markdown_comparison_legend[] =
    "\n| column | meaning |\n|---|---|\n"
    "| size | The subgroup sizes that ran. |\n"
    "| via | native: the device ran the cases. emulated: the driver ran on an emulated GPU. "
    "compiled: the cases were " COMPILED_LABEL ", so a pass checked no value. |\n"
    "| pass, warn, wrong | Cases that judged the driver: right; allowed, but surprising; wrong. |\n"
    "| skip | Cases that the device doesn't support. |\n"
    "| lowered | Cases that ran other operations in place of ones that the device or compiler "
    "lacks. |\n"
    "| front end, error | Cases that the shader compiler got wrong; that wavects couldn't judge. "
    "|\n"
    "| cases | The sum of the row, in which lowered counts with its second figure. |\n"
    "| bugs | What the wrong cases come down to. |\n";

void add_markdown_comparison(Text *text, const Run *run)
{
    const Tally *driver = &run->summary.driver, *lowered = &run->summary.by_via[VIA_LOWERED];
    describe_sizes(text, &run->header.device);
    text_printf(text, " | %s | ",
                via_names[is_oracle_device(&run->header.device) ? VIA_ORACLE
                          : run->header.device.compile_only     ? VIA_COMPILED
                          : run->header.device.emulated         ? VIA_EMULATED
                                                                : VIA_NATIVE]);
    add_markdown(text, run->header.depth);
    text_add(text, " | ");
    describe_standing(text, &run->summary, run_is_whole(run));
    text_printf(text, " | %s | %s | %s | %s | ", figure(driver->counts[STATUS_PASS]).text,
                figure(driver->counts[STATUS_WARN]).text, figure(tally_faults(driver)).text,
                figure(driver->counts[STATUS_SKIP] + lowered->counts[STATUS_SKIP]).text);
    if (tally_judged(lowered))
        text_printf(text, "%s of %s", figure(tally_faults(lowered)).text,
                    figure(tally_judged(lowered)).text);
    text_printf(text, " | %s, %s | %s | ", figure(driver->frontend + lowered->frontend).text,
                figure(driver->counts[STATUS_ERROR] + lowered->counts[STATUS_ERROR]).text,
                figure(run->case_count).text);
    describe_bug_count(text, &run->summary.causes);
    text_add(text, " |\n");
}

void write_markdown(Text *text, const RunSet *set)
{
    if (set->count == 1) {
        add_markdown_page(text, &set->runs[0]);
        return;
    }
    text_printf(text, MARKDOWN_INDEX_TITLE "\n\n" NOT_CONFORMANCE "\n\n%s",
                markdown_comparison_head);
    for (size_t i = 0; i < set->count; i++) {
        text_printf(text, "| %s | ", set->runs[i].label);
        add_markdown_comparison(text, &set->runs[i]);
    }
    text_printf(text, "%s\n", markdown_comparison_legend);
    for (size_t i = 0; i < set->count; i++) {
        text_printf(text, "## %s\n\n", set->runs[i].label);
        add_run(text, &set->runs[i], "###");
    }
}
