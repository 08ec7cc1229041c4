#include "runner/sweep_watch.h"

#include "base/os/clock.h"

enum { SAVE_SECONDS = 2 };

void watch_start(SweepWatch *watch, Terminal *terminal, bool resuming)
{
    if (!watch->ledger)
        return;
    Text text = {0};
    ledger_describe(watch->ledger, &text);
    terminal_note(terminal, "%s", text_string(&text));
    text_free(&text);
    Error error;
    if (resuming && !ledger_load(watch->ledger, watch->path, &error))
        terminal_note(terminal, "%s; unfinished cases start over", error.text);
    terminal_set_share(terminal, ledger_share_done(watch->ledger));
}

void watch_finish_case(const SweepWatch *watch, const char *name)
{
    if (watch->ledger)
        ledger_finish_case(watch->ledger, name);
}

bool watch_tick(SweepWatch *watch, Terminal *terminal, Error *error)
{
    if (!watch->ledger)
        return true;
    terminal_set_share(terminal, ledger_share_done(watch->ledger));
    return clock_seconds() - watch->last_save < SAVE_SECONDS || watch_save(watch, error);
}

bool watch_save(SweepWatch *watch, Error *error)
{
    watch->last_save = clock_seconds();
    return !watch->ledger || ledger_save(watch->ledger, watch->path, error);
}
