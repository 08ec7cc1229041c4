/* Runs batches for a caller that must not keep silent for long: at most two hangs are waited out
 * between one result and the next, however many cases of a batch hang. */
#pragma once

#include "runner/session.h"

/* As session_run, for a session whose engine has stop_at_hang. */
bool run_promptly(Session *session, BatchList batches, EngineListener listener, Error *error);
