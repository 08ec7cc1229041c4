/* Results in plain words, for the terminal and every report. All of it is printable text, which a
 * format then escapes in its own way. */
#pragma once

#include "report/summary.h"
#include "results/describe_run.h"

#define NOT_CONFORMANCE "These are wavects results, not Khronos conformance."

/* The verdict in a word or two: "known faults" */
void describe_standing(Text *text, const Summary *summary, bool whole);
/* "The driver got 12 of 1,400 cases wrong (10 known, 2 new)." */
void describe_verdict(Text *text, const Summary *summary, bool whole);
/* A sentence a line for whatever the verdict leaves out: lowered results, the front end, errors. */
void describe_asides(Text *text, const Summary *summary);
/* A labelled line for each bug that excuses the result, and for each that it only resembles. */
void describe_bugs(Text *text, const CaseResult *result, const char *indent);
/* "fail (known fault, lowered)" */
void describe_status(Text *text, const CaseResult *result);
/* The first line of the rule, or else of the message. */
void describe_reason(Text *text, const CaseResult *result);
/* "size 8, trial 3, component 1; 12 of 4,096 lane results wrong", and a second line if it ran at
 * several sizes. */
void describe_place(Text *text, const CaseResult *result);
/* Whole lines, each after `indent`: rule, message, lane table, driver output, and the command. */
void describe_failure(Text *text, const RunHeader *header, const CaseResult *result,
                      const char *indent, bool colour);

/* The line that ends a list which `diff` cut short, if it did. */
void describe_unlisted(Text *text, size_t count, size_t most_listed);
