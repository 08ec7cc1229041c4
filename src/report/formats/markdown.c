#include "report/formats/markdown.h"

#include "base/escape.h"
#include "report/describe.h"
#include "report/formats/formats.h"

enum { MOST_LISTED = 15, MOST_SKIPS = 5, MOST_TABLES = 3 };

/* Escapes `plain` into `text`, empties it, and goes on with markup. */
static void put(Text *text, Text *plain, const char *markup)
{
    add_markdown(text, text_string(plain));
    text_free(plain);
    text_add(text, markup);
}

/* Unlike a fenced block, this has no delimiter that its content could hold. */
static void put_block(Text *text, Text *plain)
{
    text_add(text, "<pre>\n");
    add_xml_lines(text, text_string(plain));
    text_free(plain);
    text_add(text, "</pre>\n\n");
}

static void add_verdict(Text *text, const Run *run)
{
    Text plain = {0};
    for (size_t i = 0; i < run->gaps.count; i++)
        text_printf(text, "> **Incomplete.** %s\n\n", run->gaps.items[i]);
    text_add(text, "**");
    describe_verdict(text, &run->summary, run_is_whole(run));
    text_add(text, "**\n");
    describe_asides(text, &run->summary);
    text_add(text, "\n- Device: ");
    describe_device(&plain, &run->header.device);
    put(text, &plain, "; subgroup size ");
    describe_sizes(text, &run->header.device);
    text_add(text, "\n- Run: ");
    describe_tools(&plain, &run->header);
    put(text, &plain, "\n\n");
    describe_command(&plain, &run->header, NULL);
    text_add(&plain, "\n");
    put_block(text, &plain);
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
        text_printf(text, " | %s |", via_names[row->via]);
        for (size_t column = 0; column < TALLY_COLUMNS; column++)
            if (summary_shows(summary, column))
                text_printf(text, " %s |", figure(tally_column(&row->tally, column)).text);
    }
    text_add(text, "\n\n");
}

static void add_causes(Text *text, Cause *const *causes, size_t count)
{
    if (!count)
        return;
    text_add(text, "| cases | status | cause | where | simplest case |\n|--:|---|---|---|---|\n");
    for (size_t i = 0; i < MIN(count, (size_t)MOST_LISTED); i++) {
        Text plain = {0};
        text_printf(text, "| %s | ", figure(causes[i]->count).text);
        describe_status(&plain, &causes[i]->simplest);
        put(text, &plain, " | ");
        describe_reason(&plain, &causes[i]->simplest);
        put(text, &plain, " | ");
        describe_members(&plain, causes[i]);
        put(text, &plain, " | ");
        add_markdown(text, causes[i]->simplest.name);
        text_add(text, " |\n");
    }
    if (count > MOST_LISTED)
        text_printf(text, "\nThe HTML report has %zu more.\n", count - MOST_LISTED);
    text_add(text, "\n");
}

static void add_examples(Text *text, const Run *run)
{
    for (size_t i = 0; i < MIN(run->summary.cause_count, (size_t)MOST_TABLES); i++) {
        const CaseResult *result = &run->summary.causes[i]->simplest;
        if (!status_went_wrong(result->verdict.status))
            break;
        Text plain = {0};
        text_add(text, "<details><summary>");
        add_xml(text, result->name);
        text_add(text, "</summary>\n\n");
        describe_failure(&plain, &run->header, result, "", false);
        put_block(text, &plain);
        text_add(text, "</details>\n\n");
    }
}

static void add_skips(Text *text, Cause *const *causes, size_t count)
{
    Text plain = {0};
    for (size_t i = 0; i < MIN(count, (size_t)MOST_SKIPS); i++) {
        text_add(&plain, i ? "; " : "Skipped: ");
        describe_reason(&plain, &causes[i]->simplest);
        text_printf(&plain, " (%s)", figure(causes[i]->count).text);
    }
    if (count > MOST_SKIPS)
        text_printf(&plain, "; %zu more reason%s", count - MOST_SKIPS, plural(count - MOST_SKIPS));
    put(text, &plain, count ? ".\n\n" : "");
}

static void add_run(Text *text, const Run *run)
{
    const Summary *summary = &run->summary;
    add_verdict(text, run);
    if (!summary->count)
        return;
    add_families(text, summary);
    size_t findings = 0;
    while (findings < summary->cause_count &&
           summary->causes[findings]->simplest.verdict.status != STATUS_SKIP)
        findings++;
    add_causes(text, summary->causes, findings);
    add_examples(text, run);
    if (findings < summary->cause_count)
        add_skips(text, summary->causes + findings, summary->cause_count - findings);
}

void add_markdown_page(Text *text, const Run *run)
{
    text_printf(text, MARKDOWN_PAGE_TITLE "%s\n\n", run->label);
    add_run(text, run);
    text_add(text, NOT_CONFORMANCE "\n");
}

const char markdown_comparison_head[] =
    MARKDOWN_INDEX_TITLE "\n\n" NOT_CONFORMANCE "\n\n"
                         "| driver | size | via | depth | verdict | pass | warn | "
                         "wrong | skip | lowered: wrong of all | front end, error |\n"
                         "|---|---|---|---|---|--:|--:|--:|--:|--:|--:|\n";

void add_markdown_comparison(Text *text, const Run *run)
{
    const Tally *driver = &run->summary.driver, *lowered = &run->summary.by_via[VIA_LOWERED];
    describe_sizes(text, &run->header.device);
    text_printf(text, " | %s | ",
                via_names[is_oracle_device(&run->header.device) ? VIA_ORACLE
                          : run->header.device.emulated         ? VIA_EMULATED
                                                                : VIA_NATIVE]);
    add_markdown(text, run->header.depth);
    text_add(text, " | ");
    describe_standing(text, &run->summary, run_is_whole(run));
    text_printf(text, " | %s | %s | %s | %s | ", figure(driver->counts[STATUS_PASS]).text,
                figure(driver->counts[STATUS_WARN]).text, figure(tally_faults(driver)).text,
                figure(driver->counts[STATUS_SKIP]).text);
    if (tally_judged(lowered))
        text_printf(text, "%s of %s", figure(tally_faults(lowered)).text,
                    figure(tally_judged(lowered)).text);
    text_printf(text, " | %s, %s |\n", figure(driver->frontend + lowered->frontend).text,
                figure(driver->counts[STATUS_ERROR] + lowered->counts[STATUS_ERROR]).text);
}

void write_markdown(Text *text, const RunSet *set)
{
    if (set->count == 1) {
        add_markdown_page(text, &set->runs[0]);
        return;
    }
    text_add(text, markdown_comparison_head);
    for (size_t i = 0; i < set->count; i++) {
        text_printf(text, "| %s | ", set->runs[i].label);
        add_markdown_comparison(text, &set->runs[i]);
    }
    text_add(text, "\n");
    for (size_t i = 0; i < set->count; i++) {
        text_printf(text, "## %s\n\n", set->runs[i].label);
        add_run(text, &set->runs[i]);
    }
}
