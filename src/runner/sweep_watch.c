#include "runner/sweep_watch.h"

#include "base/os/clock.h"

enum { SAVE_SECONDS = 2 };

bool watch_open(SweepWatch *watch, Depth depth, BatchList batches, Error *error)
{
    return depth != DEPTH_EXHAUSTIVE || (watch->checkpoint = checkpoint_create(batches, error));
}

void watch_close(SweepWatch *watch)
{
    if (watch->checkpoint)
        checkpoint_destroy(watch->checkpoint);
}

void watch_attach(SweepWatch *watch, Session *session, size_t batch_count)
{
    if (!watch->checkpoint)
        return;
    watch->path = arena_printf(&session->arena, "%s/" PROGRESS_FILE_NAME, session->folder);
    checkpoint_start(watch->checkpoint, &session->header.device,
                     engine_job_count(session->engine, batch_count));
}

void watch_start(SweepWatch *watch, Terminal *terminal, bool resuming)
{
    if (!watch->checkpoint)
        return;
    Text text = {0};
    checkpoint_describe(watch->checkpoint, &text);
    terminal_note(terminal, "%s", text_string(&text));
    text_free(&text);
    Error error;
    if (resuming && !checkpoint_load(watch->checkpoint, watch->path, &error))
        terminal_note(terminal, "%s; unfinished cases start over", error.text);
    terminal_set_share(terminal, checkpoint_share_done(watch->checkpoint));
}

void watch_finish_case(const SweepWatch *watch, const char *name)
{
    if (watch->checkpoint)
        checkpoint_finish_case(watch->checkpoint, name);
}

bool watch_tick(SweepWatch *watch, Terminal *terminal, Error *error)
{
    if (!watch->checkpoint)
        return true;
    terminal_set_share(terminal, checkpoint_share_done(watch->checkpoint));
    return clock_seconds() - watch->last_save < SAVE_SECONDS || watch_save(watch, error);
}

bool watch_save(SweepWatch *watch, Error *error)
{
    watch->last_save = clock_seconds();
    return !watch->checkpoint || checkpoint_save(watch->checkpoint, watch->path, error);
}
