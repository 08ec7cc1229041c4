/* A session for cases that are made up after it has started. Its children are forks, so each case
 * is copied into memory that they share. Nothing is repeated, and no driver is loaded here. */
#pragma once

#include "runner/session.h"

typedef struct CaseExecutor CaseExecutor;

/* Called a few times a second while the executor works. Returning false ends that work with the
 * error.
 */
typedef struct {
    bool (*call)(void *context, Error *error);
    void *context;
} Ticker;

CaseExecutor *case_executor_open(const SessionRequest *request, Ticker ticker, Error *error);
/* For the results that count: case_executor_run records none. */
Session *case_executor_session(CaseExecutor *executor);
const DeviceCaps *case_executor_caps(const CaseExecutor *executor);
uint64_t case_executor_seed(const CaseExecutor *executor);
/* Runs each case in a shader of its own, in parallel. The results are in the arena, in the order of
 * the cases, whose names must differ. What a shader case has from files must be older than the
 * executor. */
CaseResult *case_executor_run(CaseExecutor *executor, Arena *arena, CaseList cases, Error *error);
void case_executor_close(CaseExecutor *executor);

/* Zeroed memory that later forks share. It takes room only where it is written. */
void *share_memory(size_t bytes, Error *error);
