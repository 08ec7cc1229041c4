#include "fuzz/summary.h"

#include "base/escape.h"
#include "cases/yaml/flow_file.h"
#include "report/describe.h"

static void add_heading(Text *text, const FuzzCause *cause)
{
    text_printf(text, "\n%s%s: %s program%s, the first %s\n  cause   %s\n",
                status_names[cause->smallest.result.verdict.status],
                cause->known ? " (known fault)" : "", figure(cause->count).text,
                plural(cause->count), cause->first, cause->name);
    describe_bugs(text, &cause->smallest.result, "  ");
}

static void add_detail(Text *text, const RunHeader *header, const FuzzCause *cause,
                       const char *folder)
{
    const CaseResult *result = &cause->smallest.result;
    const Case *smallest = cause->smallest.subject;
    if (smallest->shader) {
        const char *code = smallest->shader->code.bytes, *body = strstr(code, "void main");
        text_add(text, "  code    ");
        add_printable_lines(text, body ? body : code, "          ");
    } else {
        text_add(text, "  flow    ");
        flow_write(text, smallest->setting.flow);
    }
    const Verdict *verdict = &result->verdict;
    if (verdict->rule)
        text_printf(text, "\n  rule    %s", verdict->rule);
    if (verdict->message)
        text_printf(text, "\n  detail  %.*s", (int)strcspn(verdict->message, "\n"),
                    verdict->message);
    for (size_t i = 0; i < verdict->evidence.row_count; i++) {
        const LaneRow *row = &verdict->evidence.rows[i];
        if (!row->wrong)
            continue;
        text_printf(text, "\n  where   size %u, %s, lane %u: expected %s, got %s",
                    result->worst_size, verdict->evidence.where, row->lane, row->expected,
                    row->actual);
        break;
    }
    text_add(text, "\n  next    ");
    add_shell_word(text, header->program ? header->program : "wavects");
    text_printf(text, " repro %s --from ", cause->first);
    add_shell_word(text, folder);
    text_printf(text, " --out %s\n", cause->first);
}

void sum_up_campaign(Text *text, const RunHeader *header, const CampaignTally *tally,
                     const FuzzCauses *causes, const char *folder)
{
    size_t known = 0;
    for (size_t i = 0; i < causes->count; i++) {
        add_heading(text, &causes->items[i]);
        if (causes->items[i].known)
            known++;
        else
            add_detail(text, header, &causes->items[i], folder);
    }
    text_printf(text, "\n%s program%s in %.0f s", figure(tally->run).text, plural(tally->run),
                tally->seconds);
    for (Status status = STATUS_PASS; status < STATUS_COUNT; status++)
        if (tally->statuses[status])
            text_printf(text, ", %s %s", figure(tally->statuses[status]).text,
                        status_names[status]);
    if (header->device.compile_only)
        text_add(text, "; " COMPILED_LABEL ".\n");
    else
        text_printf(text, "; %s lane results compared.\n", figure(tally->lanes).text);
    if (tally->left_out)
        text_printf(text,
                    "%s more were left out since they hold something that goes wrong by itself.\n",
                    figure(tally->left_out).text);
    text_printf(text, "%zu new cause%s, %zu known.\n", causes->count - known,
                plural(causes->count - known), known);
}
