/* A run's bugs in Markdown, numbered so that the table of operators can point at them. */
#include "base/escape.h"
#include "report/describe.h"
#include "report/describe_cause.h"
#include "report/formats/markdown.h"

enum { MOST_OF_A_KIND = 30, MOST_TABLES = 3 };

static void add_example(Text *text, const Run *run, const Cause *cause)
{
    CaseResult shown = cause->simplest;
    if (cause->rank >= MOST_TABLES) {
        shown.verdict.evidence.row_count = 0;
        shown.driver_output = NULL;
    }
    Text plain = {0};
    text_add(text, "<details><summary>");
    add_xml(text, shown.name);
    text_add(text, "</summary>\n\n");
    describe_failure(&plain, &run->header, &shown, "", false);
    markdown_put_block(text, &plain);
    text_add(text, "</details>\n\n");
}

static void add_bug(Text *text, const Run *run, const Cause *cause)
{
    Text plain = {0};
    text_printf(text, "**%zu. ", cause->rank + 1);
    describe_title(&plain, cause);
    markdown_put(text, &plain, cause->bug.id ? "** (" : "**");
    describe_origin(&plain, cause);
    markdown_put(text, &plain, cause->bug.id ? ")<br>" : "<br>");
    describe_explanation(&plain, cause);
    markdown_put(text, &plain, plain.length ? "<br>" : "");
    text_printf(&plain, "%s case%s (", figure(cause->count).text, plural(cause->count));
    describe_statuses(&plain, cause);
    text_add(&plain, "): ");
    describe_members(&plain, cause);
    markdown_put(text, &plain, "\n\n");
    add_example(text, run, cause);
}

void add_markdown_bugs(Text *text, const Run *run, const char *heading)
{
    const CauseSet *causes = &run->summary.causes;
    size_t at = 0;
    for (CauseKind kind = 0; kind < CAUSE_SKIP; kind++) {
        size_t count = 0;
        for (; at < causes->count && cause_kind(causes->items[at]) == kind; at++, count++) {
            if (!count)
                text_printf(text, "%s %s\n\n", heading, cause_headings[kind]);
            if (count < MOST_OF_A_KIND)
                add_bug(text, run, causes->items[at]);
        }
        if (count > MOST_OF_A_KIND)
            text_printf(text, "The HTML report has %zu more.\n\n", count - MOST_OF_A_KIND);
    }
}
