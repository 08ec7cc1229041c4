#include "report/text_report.h"

#include "base/escape.h"
#include "report/describe.h"
#include "report/describe_cause.h"
#include "report/style.h"

#include <string.h>

enum { MOST_TABLES = 5, MOST_LISTED = 10 };

typedef struct {
    Text *text;
    const RunHeader *header;
    const Summary *summary;
    bool colour;
} Page;

static void set_style(const Page *page, Style style)
{
    if (page->colour)
        add_style(page->text, style);
}

static void add_full_cause(const Page *page, const Cause *cause)
{
    text_add(page->text, "\n");
    set_style(page, RED);
    describe_status(page->text, &cause->simplest);
    set_style(page, PLAIN);
    text_printf(page->text, ": %s case%s", figure(cause->count).text, plural(cause->count));
    if (cause->count > 1) {
        text_add(page->text, " (");
        describe_members(page->text, cause);
        text_add(page->text, "). The simplest:");
    }
    text_add(page->text, "\n");
    describe_failure(page->text, page->header, &cause->simplest, "  ", page->colour);
}

static void add_brief_cause(const Page *page, const Cause *cause)
{
    const CaseResult *result = &cause->simplest;
    text_printf(page->text, "%8s  ", figure(cause->count).text);
    if (result->verdict.status != STATUS_SKIP) {
        describe_status(page->text, result);
        text_add(page->text, cause->count > 1 ? ", such as " : ": ");
        add_printable(page->text, result->name);
        text_add(page->text, "\n          ");
    }
    describe_reason(page->text, result);
    text_add(page->text, "\n");
    describe_bugs(page->text, result, "          ");
}

static void add_heading(const Page *page, const char *heading)
{
    text_add(page->text, "\n");
    set_style(page, BOLD);
    text_add(page->text, heading);
    set_style(page, PLAIN);
    text_add(page->text, "\n");
}

static void add_known_bugs(const Page *page)
{
    const CauseSet *causes = &page->summary->causes;
    for (size_t i = 0, listed = 0; i < causes->count; i++) {
        const Cause *cause = causes->items[i];
        if (!is_excused_bug(cause))
            continue;
        if (!listed++)
            add_heading(page, "Known bugs ('wavects bugs ID' says more)");
        text_add(page->text, "  ");
        add_printable(page->text, cause->bug.id);
        text_add(page->text, ": ");
        describe_title(page->text, cause);
        text_printf(page->text, "\n      %s case%s%s ", figure(cause->count).text,
                    plural(cause->count), cause->count > 1 ? ", such as" : ":");
        add_printable(page->text, cause->simplest.name);
        text_add(page->text, "\n");
    }
}

static const char *heading_for(const CaseResult *result)
{
    if (status_went_wrong(result->verdict.status))
        return is_unexpected(result) ? "Also wrong" : "Known or expected";
    return result->verdict.status == STATUS_WARN ? "Warnings (allowed, but surprising)" : "Skipped";
}

/* Lists the causes that share the first one's heading, and returns how many there are. */
static size_t add_cause_list(const Page *page, Cause *const *causes, size_t available)
{
    const char *heading = heading_for(&causes[0]->simplest);
    size_t count = 0, unlisted = 0;
    add_heading(page, heading);
    for (; count < available && !strcmp(heading, heading_for(&causes[count]->simplest)); count++)
        if (count < MOST_LISTED)
            add_brief_cause(page, causes[count]);
        else
            unlisted += causes[count]->count;
    if (unlisted)
        text_printf(page->text, "%8s  for %zu other reason%s; `wavects report` shows them all\n",
                    figure(unlisted).text, count - MOST_LISTED, plural(count - MOST_LISTED));
    return count;
}

/* The unexpected come first, whoever is to blame, and then the known bugs. */
static void add_causes(const Page *page)
{
    const CauseSet *all = &page->summary->causes;
    /* Somebody who runs a single case wants to see it, even if it is known or only a warning. */
    if (page->summary->count == 1 && all->count && cause_kind(all->items[0]) != CAUSE_SKIP) {
        add_full_cause(page, all->items[0]);
        return;
    }
    Arena arena = {0};
    Cause **causes = ARENA_NEW(&arena, Cause *, all->count);
    size_t at = 0, count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (is_unexpected(&all->items[i]->simplest))
            causes[count++] = all->items[i];
    for (size_t i = 0; i < all->count; i++)
        if (!is_unexpected(&all->items[i]->simplest) && !is_excused_bug(all->items[i]))
            causes[count++] = all->items[i];
    while (at < MIN(count, (size_t)MOST_TABLES) && is_unexpected(&causes[at]->simplest))
        add_full_cause(page, causes[at++]);
    if (at < count && is_unexpected(&causes[at]->simplest))
        at += add_cause_list(page, causes + at, count - at);
    add_known_bugs(page);
    while (at < count)
        at += add_cause_list(page, causes + at, count - at);
    arena_free(&arena);
}

static void add_family_table(const Page *page)
{
    const Summary *summary = page->summary;
    text_printf(page->text, "\n%-12s%-9s", "family", "via");
    for (size_t column = 0; column < TALLY_COLUMNS; column++)
        if (summary_shows(summary, column))
            text_printf(page->text, "%10s", tally_column_name(column));
    for (size_t i = 0; i < summary->family_count; i++) {
        const FamilyRow *row = summary->families[i];
        Text family = {0};
        add_printable(&family, row->family);
        text_printf(page->text, "\n%-11s %-9s", text_string(&family), via_names[row->via]);
        text_free(&family);
        for (size_t column = 0; column < TALLY_COLUMNS; column++)
            if (summary_shows(summary, column))
                text_printf(page->text, "%10s", figure(tally_column(&row->tally, column)).text);
    }
    text_add(page->text, "\n");
}

void add_text_report(Text *text, const RunHeader *header, const Summary *summary, bool colour)
{
    const Page page = {text, header, summary, colour};
    bool whole = summary->count >= header->case_count;
    add_causes(&page);
    if (summary->count)
        add_family_table(&page);
    text_add(text, "\n");
    if (!whole)
        text_printf(text, "The run is unfinished: %s of %s cases ran.\n",
                    figure(summary->count).text, figure(header->case_count).text);
    static const Style styles[STANDING_COUNT] = {[STANDING_RIGHT] = GREEN,
                                                 [STANDING_UNSETTLED] = YELLOW,
                                                 [STANDING_KNOWN] = YELLOW,
                                                 [STANDING_WRONG] = RED};
    set_style(&page, styles[summary_standing(summary, whole)]);
    size_t start = text->length;
    describe_bug_count(text, &summary->causes);
    text_add(text, text->length > start ? "\n" : "");
    describe_verdict(text, summary, whole);
    set_style(&page, PLAIN);
    text_add(text, "\n");
    describe_asides(text, summary);
}
