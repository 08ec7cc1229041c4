#include "report/describe_cause.h"

#include "base/escape.h"
#include "report/describe.h"

void describe_bug_count(Text *text, const CauseSet *causes)
{
    enum { NEW, ALIKE, KNOWN, EXPECTED, SORTS };
    static const char *const names[SORTS] = {"new", "like a known one but not excused", "known",
                                             "expected"};
    size_t counts[SORTS] = {0}, total = 0;
    for (; total < causes->count && cause_kind(causes->items[total]) <= CAUSE_KNOWN; total++) {
        const Cause *cause = causes->items[total];
        if (cause_kind(cause) == CAUSE_NEW)
            counts[cause->bug.id ? ALIKE : NEW]++;
        else
            counts[cause->simplest.known ? KNOWN : EXPECTED]++;
    }
    if (!total)
        return;
    text_printf(text, "%s bug%s: %s new", figure(total).text, plural(total),
                counts[NEW] ? figure(counts[NEW]).text : "none");
    for (size_t sort = ALIKE; sort < SORTS; sort++)
        if (counts[sort])
            text_printf(text, ", %s %s", figure(counts[sort]).text, names[sort]);
    text_add(text, ".");
}

void describe_title(Text *text, const Cause *cause)
{
    if (!cause->bug.id) {
        describe_reason(text, &cause->simplest);
        return;
    }
    text_add(text, cause->bug.why_not ? "Like a known bug: " : "");
    add_printable(text, cause->bug.title);
}

void describe_origin(Text *text, const Cause *cause)
{
    add_printable(text, cause->bug.id);
    if (cause->record)
        text_printf(text, ", in %s", cause->record->component);
}

static void add_sentence(Text *text, size_t start, const char *opening, const char *words)
{
    if (!words || !*words)
        return;
    text_printf(text, "%s%s", text->length > start ? " " : "", opening);
    add_printable(text, words);
    text_add(text, ends_with(words, ".") ? "" : ".");
}

void describe_explanation(Text *text, const Cause *cause)
{
    const Verdict *verdict = &cause->simplest.verdict;
    size_t start = text->length;
    if (!cause->bug.id) {
        add_sentence(text, start,
                     "Symptom: ", verdict->symptoms.count ? verdict->symptoms.items[0] : NULL);
        return;
    }
    /* Results don't hold the records of a --known file, or of a later version of wavects. */
    bool explained = cause->record && *cause->record->about;
    add_sentence(text, start, "", explained ? cause->record->about : verdict->rule);
    add_sentence(text, start, "Not excused: ", cause->bug.why_not);
}

void describe_statuses(Text *text, const Cause *cause)
{
    size_t shown = 0;
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (cause->statuses >> status & 1)
            text_printf(text, "%s%s", shown++ ? ", " : "", status_names[status]);
}

void describe_members(Text *text, const Cause *cause)
{
    enum { MOST_SHOWN = 8 };
    for (NamePart part = 0; part < PART_COUNT; part++) {
        const Words *words = &cause->parts[part];
        for (size_t i = 0; i < MIN(words->count, (size_t)MOST_SHOWN); i++) {
            text_add(text, i ? ", " : part ? "; " : "");
            add_printable(text, words->items[i]);
        }
        if (words->count > MOST_SHOWN)
            text_printf(text, " and %zu more", words->count - MOST_SHOWN);
    }
}
