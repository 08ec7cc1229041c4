#include "report/terminal.h"

#include "base/escape.h"
#include "base/os/clock.h"
#include "report/describe.h"
#include "report/text_report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    LOG_SECONDS = 15,
    FIRST_ESTIMATE_SECONDS = 3,
    REDRAWS_A_SECOND = 8,
    MOST_EARLY_NOTICES = 10
};

struct Terminal {
    FILE *out;
    const RunHeader *header;
    Summary summary;
    bool redraws, colour;
    bool progress_showing;
    double started, last_progress;
    size_t earlier, unexpected, notices;
    bool by_share; /* progress is these two, not a count of cases */
    double share, first_share;
};

static void add_duration(Text *text, double seconds)
{
    unsigned whole = (unsigned)MIN(seconds + 0.5, 1e9);
    if (whole < 60)
        text_printf(text, "%u s", whole);
    else if (whole < 3600)
        text_printf(text, "%u min %u s", whole / 60, whole % 60);
    else
        text_printf(text, "%u h %u min", whole / 3600, whole / 60 % 60);
}

/* Flushes, so that a forked worker inherits nothing and a log is current when a run is killed. */
static void print(Terminal *terminal, Text *text)
{
    fprintf(terminal->out, "%s%s", terminal->progress_showing ? "\r\x1b[K" : "", text_string(text));
    fflush(terminal->out);
    terminal->progress_showing = false;
    text_free(text);
}

static void print_opening(Terminal *terminal)
{
    const RunHeader *header = terminal->header;
    Text text = {0};
    text_add(&text, "Device ");
    add_printable(&text, header->device.selector);
    text_add(&text, ": ");
    describe_device(&text, &header->device);
    text_add(&text, ", subgroup size ");
    describe_sizes(&text, &header->device);
    text_printf(&text, "%s\n%s case%s", header->device.emulated ? ", emulated" : "",
                figure(header->case_count).text, plural(header->case_count));
    if (header->shard_count > 1)
        text_printf(&text, " (shard %u of %u)", header->shard, header->shard_count);
    text_add(&text, ", depth ");
    add_printable(&text, header->depth);
    text_printf(&text, ", seed %" PRIu64 "\n", header->seed);
    print(terminal, &text);
}

Terminal *terminal_open(FILE *out, const RunHeader *header, bool plain)
{
    const char *kind = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    bool capable = isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
    Terminal *terminal = xcalloc(1, sizeof *terminal);
    terminal->out = out;
    terminal->header = header;
    terminal->redraws = capable && !plain;
    terminal->colour = capable && !(no_colour && *no_colour);
    terminal->started = clock_seconds();
    terminal->last_progress = terminal->redraws ? 0 : terminal->started;
    print_opening(terminal);
    return terminal;
}

static void add_progress(Text *text, const Terminal *terminal)
{
    size_t done = terminal->summary.count, total = MAX(terminal->header->case_count, done);
    size_t percent = total ? 100 * done / total : 0;
    double timed = (double)(done - terminal->earlier), left = (double)(total - done);
    if (terminal->by_share) {
        percent = (size_t)(100 * terminal->share);
        timed = terminal->share - terminal->first_share;
        left = 1 - terminal->share;
    }
    double elapsed = clock_seconds() - terminal->started;
    text_printf(text, "%3zu%%  %s of %s", percent, figure(done).text, figure(total).text);
    if (terminal->unexpected)
        text_printf(text, ", %s went wrong", figure(terminal->unexpected).text);
    if (timed > 0 && elapsed >= 1) {
        text_add(text, ", about ");
        add_duration(text, elapsed / timed * left);
        text_add(text, " left");
    }
}

void terminal_tick(Terminal *terminal)
{
    if (clock_seconds() - terminal->last_progress <
        (terminal->redraws ? 1.0 / REDRAWS_A_SECOND : LOG_SECONDS))
        return;
    terminal->last_progress = clock_seconds();
    Text text = {0};
    add_progress(&text, terminal);
    /* A line that wrapped could not be redrawn in place. */
    struct winsize window = {0};
    if (!terminal->redraws)
        text_add(&text, "\n");
    else if (ioctl(fileno(terminal->out), TIOCGWINSZ, &window) == 0 && window.ws_col &&
             text.length >= window.ws_col)
        text.bytes[window.ws_col - 1] = '\0';
    print(terminal, &text);
    terminal->progress_showing = terminal->redraws;
}

void terminal_set_share(Terminal *terminal, double share)
{
    if (!terminal->by_share) {
        terminal->first_share = share;
        /* Such a run may take hours, which even a log should say early. */
        terminal->last_progress -= LOG_SECONDS - FIRST_ESTIMATE_SECONDS;
    }
    terminal->by_share = true;
    terminal->share = share;
}

static ResultCauses count_result(Terminal *terminal, const CaseResult *result)
{
    terminal->unexpected += is_unexpected(result);
    return summary_add(&terminal->summary, result);
}

void terminal_add(Terminal *terminal, const CaseResult *result)
{
    ResultCauses causes = count_result(terminal, result);
    /* The report has no place for what a shader's author is told, unless its case went wrong or is
     * alone. */
    Status status = result->verdict.status;
    if (starts_with(result->name, SHADER_PREFIX) && result->verdict.message &&
        (status == STATUS_PASS || (status == STATUS_WARN && terminal->header->case_count > 1)))
        terminal_note(terminal, "%s, %s: %s", result->name, status_names[status],
                      result->verdict.message);
    /* The first case of each cause is named at once, so that nobody waits to start debugging. */
    if (is_unexpected(result) && causes.items[0]->count == 1 &&
        terminal->notices++ < MOST_EARLY_NOTICES)
        terminal_note(terminal, "%s: %s", status_names[result->verdict.status], result->name);
    terminal_tick(terminal);
}

void terminal_add_earlier(Terminal *terminal, const CaseResult *result)
{
    count_result(terminal, result);
    terminal->earlier++;
}

void terminal_note(Terminal *terminal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = xvasprintf(format, arguments);
    va_end(arguments);
    Text text = {0};
    add_printable_lines(&text, note, "");
    text_add(&text, "\n");
    print(terminal, &text);
    free(note);
}

void terminal_finish(Terminal *terminal)
{
    const Summary *summary = &terminal->summary;
    Text text = {0};
    summary_sort(&terminal->summary);
    add_text_report(&text, terminal->header, summary, terminal->colour);
    text_printf(&text, "%s lane results compared; took ",
                figure(summary->driver.lanes + summary->by_via[VIA_LOWERED].lanes).text);
    add_duration(&text, clock_seconds() - terminal->started);
    text_add(&text, ".\n");
    print(terminal, &text);
}

void terminal_free(Terminal *terminal)
{
    if (!terminal)
        return;
    if (terminal->progress_showing)
        print(terminal, &(Text){0});
    summary_free(&terminal->summary);
    free(terminal);
}
