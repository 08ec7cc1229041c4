/* What `run` prints: the device, progress, then failures by cause and a summary by family. */
#pragma once

#include "results/result.h"

#include <stdio.h>

typedef struct Terminal Terminal;

/* Says which device runs how many cases. The header must outlive the terminal. With `plain`,
 * progress comes as whole lines even on a terminal, for when a driver prints there too. */
Terminal *terminal_open(FILE *out, const RunHeader *header, bool plain);

/* Takes a result, of which it copies what it needs, and shows progress. */
void terminal_add(Terminal *terminal, const CaseResult *result);
/* The same for a result that --resume found, which says nothing about the time left. */
void terminal_add_earlier(Terminal *terminal, const CaseResult *result);
/* For cases that take long: the part of all work that is done, from 0 to 1. The first call gives
 * what was done before this run. */
void terminal_set_share(Terminal *terminal, double share);
/* Keeps progress moving while no result comes. Call it as often as is convenient. */
void terminal_tick(Terminal *terminal);
/* Prints a line of the caller's own, made printable, without garbling the progress line. */
void terminal_note(Terminal *terminal, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints failures, warnings, skips and the summary, once. With fewer results than the header's
 * case_count it says that the run is unfinished. Only notes may follow. */
void terminal_finish(Terminal *terminal);
void terminal_free(Terminal *terminal);
