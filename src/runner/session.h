/* What every command that runs cases goes through: it loads the expectations, opens the device,
 * runs batches until they end or a signal comes, and records the results. */
#pragma once

#include "results/expectations/expectations.h"
#include "results/journal.h"
#include "results/outcome.h"
#include "runner/engine.h"

typedef struct {
    EngineOptions engine; /* `foreseen` is filled in here */
    ExpectationFiles expect;
    const char *driver; /* optional: the id that the device must have */
    /* For session_open_journal: */
    const char *folder; /* NULL for the default */
    JournalMode mode;
} SessionRequest;

/* It must not move while it is open. */
typedef struct {
    SessionRequest request;
    Arena arena;
    Expectations expectations;
    Engine *engine;
    RunHeader header;   /* the tools, the device and the options; the caller adds the cases */
    const char *folder; /* NULL unless results are kept */
    Journal journal;
    Score score; /* of the results recorded */
} Session;

/* Close it even if this fails. */
bool session_open(Session *session, const SessionRequest *request, Error *error);
void session_close(Session *session);

/* Optional. Writes the header as it is now, and from then on each recorded result. Until the
 * journal is closed, SIGINT and SIGTERM make session_run fail instead of ending the process. */
bool session_open_journal(Session *session, Error *error);
bool session_close_journal(Session *session, Error *error);

/* As engine_run. The listener passes the results that count on to session_record. */
bool session_run(Session *session, BatchList batches, EngineListener listener, Error *error);
/* The result must have been marked by the expectations, if any apply. */
bool session_record(Session *session, const CaseResult *result, Error *error);

/* The header that a session on this device starts with. */
RunHeader session_header(Arena *arena, const SessionRequest *request, const DeviceCaps *caps);

/* plan_batches, but for depths whose cases never share a shader. */
BatchList plan_batches_at(Arena *arena, CaseList cases, Depth depth, bool no_batch);
/* The folder that a request without one gets. */
const char *default_run_folder(Arena *arena, JournalMode mode, Error *error);
/* The signal that broke a run off, or 0. */
int run_interrupted_by(void);
