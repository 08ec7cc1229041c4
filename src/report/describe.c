#include "report/describe.h"

#include "base/escape.h"
#include "report/lane_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void describe_standing(Text *text, const Summary *summary, bool whole)
{
    static const char *const names[STANDING_COUNT] = {[STANDING_RIGHT] = "no faults",
                                                      [STANDING_UNSETTLED] = "not fully judged",
                                                      [STANDING_KNOWN] = "known faults",
                                                      [STANDING_WRONG] = "new faults"};
    Standing standing = summary_standing(summary, whole);
    bool compiled = tally_judged(&summary->by_via[VIA_COMPILED]);
    if (compiled)
        text_printf(text, COMPILED_LABEL "%s", whole && standing == STANDING_UNSETTLED ? "" : "; ");
    if (standing == STANDING_WRONG || (whole && !(compiled && standing == STANDING_UNSETTLED)))
        text_printf(text, "%s%s", names[standing], whole ? "" : ", ");
    if (!whole)
        text_add(text, "incomplete");
}

static void describe_faults(Text *text, const Tally *tally)
{
    size_t faults = tally_faults(tally), judged = tally_judged(tally);
    size_t fresh = faults - tally->known - tally->expected;
    if (!faults) {
        text_printf(text, "%s%s case%s right", judged > 1 ? "all " : "", figure(judged).text,
                    plural(judged));
        if (tally->counts[STATUS_WARN])
            text_printf(text, ", %s with a warning", figure(tally->counts[STATUS_WARN]).text);
        return;
    }
    text_printf(text, "%s of %s case%s wrong", figure(faults).text, figure(judged).text,
                plural(judged));
    if (fresh == faults)
        return;
    text_add(text, " (");
    if (tally->known)
        text_printf(text, "%s known, ", figure(tally->known).text);
    if (tally->expected)
        text_printf(text, "%s expected, ", figure(tally->expected).text);
    text_printf(text, "%s new)", fresh ? figure(fresh).text : "none");
}

/* A case that compiles may still be wrong. */
static void describe_compiled(Text *text, const Tally *tally)
{
    size_t sound = tally_judged(tally) - tally_faults(tally);
    if (tally_faults(tally)) {
        text_add(text, "The compiler got ");
        describe_faults(text, tally);
        text_add(text, ". ");
    }
    text_printf(text, "%s case%s " COMPILED_LABEL ": no value was checked.", figure(sound).text,
                plural(sound));
}

void describe_verdict(Text *text, const Summary *summary, bool whole)
{
    if (tally_judged(&summary->by_via[VIA_ORACLE])) {
        text_add(text, "Only the oracle ran, so no driver was judged.");
        return;
    }
    if (!tally_judged(&summary->driver)) {
        text_add(text, "No case judged the driver.");
        return;
    }
    if (tally_judged(&summary->by_via[VIA_COMPILED])) {
        describe_compiled(text, &summary->by_via[VIA_COMPILED]);
        return;
    }
    text_add(text, whole ? "The driver got " : "In the part that ran, the driver got ");
    describe_faults(text, &summary->driver);
    text_add(text, ".");
}

/* A new one decides the exit status, though the driver has no new bug. */
static void describe_frontend(Text *text, size_t wrong, size_t fresh)
{
    text_printf(text, "The shader front end, not the driver, got %s case%s wrong",
                figure(wrong).text, plural(wrong));
    if (fresh)
        text_printf(text, " (%s new)", figure(fresh).text);
    text_add(text, ".\n");
}

void describe_asides(Text *text, const Summary *summary)
{
    const Tally *lowered = &summary->by_via[VIA_LOWERED];
    size_t frontend = summary->driver.frontend + lowered->frontend;
    size_t errors = summary->driver.counts[STATUS_ERROR] + lowered->counts[STATUS_ERROR];
    if (tally_judged(&summary->by_via[VIA_EMULATED]))
        text_add(
            text,
            "Emulated: the driver's machine code ran in wavects' interpreter, not on a GPU.\n");
    if (tally_judged(lowered)) {
        text_add(text, "Lowered to other operations, and counted apart: ");
        describe_faults(text, lowered);
        text_add(text, ".\n");
    }
    if (frontend)
        describe_frontend(text, frontend,
                          summary->driver.new_in_frontend + lowered->new_in_frontend);
    if (errors)
        text_printf(text, "wavects could not judge %s case%s; the driver is not to blame.\n",
                    figure(errors).text, plural(errors));
    if (summary->unexpected_passes)
        text_printf(text, "%s case%s passed unexpectedly; --write-baseline updates the baseline.\n",
                    figure(summary->unexpected_passes).text, plural(summary->unexpected_passes));
}

void describe_status(Text *text, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    const char *labels[] = {
        result->known ? "known fault" : NULL,
        result->expected && status_went_wrong(verdict->status) ? "expected" : NULL,
        result->unexpected_pass ? "unexpected" : NULL,
        verdict->blame == BLAME_FRONTEND ? "front end's fault" : NULL,
        verdict->via != VIA_NATIVE ? via_label(verdict->via) : NULL,
        result->batch_count ? "only in a batch" : NULL,
    };
    text_add(text, status_names[verdict->status]);
    size_t shown = 0;
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (labels[i])
            text_printf(text, "%s%s", shown++ ? ", " : " (", labels[i]);
    if (shown)
        text_add(text, ")");
}

void describe_reason(Text *text, const CaseResult *result)
{
    const char *reason = result_reason(result);
    Text line = {0};
    text_add_bytes(&line, reason, strcspn(reason, "\n"));
    add_printable(text, line.bytes);
    text_free(&line);
}

void describe_place(Text *text, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    size_t start = text->length;
    if (result->worst_size)
        text_printf(text, "subgroup size %u", result->worst_size);
    if (verdict->evidence.row_count) {
        if (!starts_with(result->name, SHADER_PREFIX))
            text_printf(text, "%strial %u", text->length > start ? ", " : "",
                        verdict->evidence.trial);
        text_add(text, *verdict->evidence.where ? ", " : "");
        add_printable(text, verdict->evidence.where);
    }
    if (verdict->wrong_lanes)
        text_printf(text, "%s%s of %s lane results %s", text->length > start ? "; " : "",
                    figure(verdict->wrong_lanes).text, figure(verdict->lanes).text,
                    verdict->status == STATUS_WARN ? "surprising" : "wrong");
    for (size_t i = 0; result->size_count > 1 && i < result->size_count; i++)
        text_printf(text, "%s%s at size %u",
                    i                      ? ", "
                    : text->length > start ? "\n"
                                           : "",
                    status_names[result->sizes[i].status], result->sizes[i].size);
}

static void add_labelled(Text *text, const char *indent, const char *label, const char *value)
{
    if (!value || !*value)
        return;
    char hanging[64];
    snprintf(hanging, sizeof hanging, "%s%-8s", indent, "");
    text_printf(text, "%s%-8s", indent, label);
    add_printable_lines(text, value, hanging);
    text_add(text, "\n");
}

void describe_bugs(Text *text, const CaseResult *result, const char *indent)
{
    Arena arena = {0};
    for (size_t i = 0; i < result->bugs.count; i++) {
        const BugMention *bug = &result->bugs.items[i];
        add_labelled(text, indent, "bug", arena_printf(&arena, "%s: %s", bug->id, bug->title));
    }
    for (size_t i = 0; i < result->resembles.count; i++) {
        const BugMention *bug = &result->resembles.items[i];
        add_labelled(text, indent, "like",
                     arena_printf(&arena, "the known bug %s: %s\nnot excused: %s", bug->id,
                                  bug->title, bug->why_not ? bug->why_not : "no reason given"));
    }
    arena_free(&arena);
}

static void add_symptoms(Text *text, const char *indent, Symptoms symptoms)
{
    enum { MOST_SHOWN = 4 };
    for (size_t i = 0; i < MIN(symptoms.count, (size_t)MOST_SHOWN); i++)
        add_labelled(text, indent, i ? "" : "symptom", symptoms.items[i]);
}

/* A dying driver's last words tell the most. */
static const char *last_lines(const char *output)
{
    enum { MOST_LINES = 20, MOST_BYTES = 4000 };
    const char *end = output + strlen(output), *start = end;
    for (unsigned lines = 0; start > output && end - start < MOST_BYTES; start--)
        if (start[-1] == '\n' && ++lines > MOST_LINES)
            break;
    return start;
}

/* A message that quotes the driver's reason makes the rest, often a whole shader, needless. */
static void add_driver_output(Text *text, const char *indent, const char *output,
                              const char *message)
{
    Arena arena = {0};
    const char *quote = telling_lines(&arena, output), *tail = last_lines(output);
    if (quote && message && strstr(message, quote)) {
        if (strlen(trim(arena_strdup(&arena, output))) > strlen(quote))
            add_labelled(text, indent, "driver", "(its whole output is in results.jsonl)");
    } else if (tail == output) {
        add_labelled(text, indent, "driver", output);
    } else {
        add_labelled(text, indent, "driver", "(earlier output is in results.jsonl)");
        add_labelled(text, indent, "", tail);
    }
    arena_free(&arena);
}

void describe_failure(Text *text, const RunHeader *header, const CaseResult *result,
                      const char *indent, bool colour)
{
    Text place = {0};
    describe_place(&place, result);
    add_labelled(text, indent, "case", result->name);
    add_labelled(text, indent, "rule", result->verdict.rule);
    add_symptoms(text, indent, result->verdict.symptoms);
    describe_bugs(text, result, indent);
    add_labelled(text, indent, "detail", result->verdict.message);
    add_labelled(text, indent, "where", place.bytes);
    text_free(&place);
    if (result->verdict.evidence.row_count) {
        text_add(text, "\n");
        add_lane_table(text, &result->verdict, indent, colour);
        text_add(text, "\n");
    }
    if (result->driver_output)
        add_driver_output(text, indent, result->driver_output, result->verdict.message);
    text_printf(text, "%srepeat  ", indent);
    describe_command(text, header, result);
    text_add(text, "\n");
}

void describe_unlisted(Text *text, size_t count, size_t most_listed)
{
    if (count > most_listed)
        text_printf(text, "  and %s more; --all lists them\n", figure(count - most_listed).text);
}
