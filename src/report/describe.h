/* Results in plain words, for the terminal and every report. All of it is printable text, which a
 * format then escapes in its own way. */
#pragma once

#include "report/summary.h"

#define NOT_CONFORMANCE "These are wavects results, not Khronos conformance."

typedef struct {
    char text[32];
} Figure;

/* "12,345". The result lives to the end of the caller's expression. */
Figure figure(uint64_t number);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6" */
void describe_device(Text *text, const DeviceCaps *device);
/* "8", or "32 to 64" */
void describe_sizes(Text *text, const DeviceCaps *device);
/* "wavects 0.1.0, glslang 12.0.0, SPIRV-Tools v2023.1, started 2026-12-25T12:00:00Z" */
void describe_tools(Text *text, const RunHeader *header);
/* The verdict in a word or two: "known faults" */
void describe_standing(Text *text, const Summary *summary, bool whole);
/* "The driver got 12 of 1,400 cases wrong (10 known, 2 new)." */
void describe_verdict(Text *text, const Summary *summary, bool whole);
/* A sentence a line for whatever the verdict leaves out: lowered results, the front end, errors. */
void describe_asides(Text *text, const Summary *summary);
/* "fail (known fault, lowered)" */
void describe_status(Text *text, const CaseResult *result);
/* The first line of the rule, or else of the message. */
void describe_reason(Text *text, const CaseResult *result);
/* "khr; min, max; exclusive; i64, u64" */
void describe_members(Text *text, const Cause *cause);
/* "size 8, trial 3, component 1; 12 of 4,096 lane results wrong", and a second line if it ran at
 * several sizes. */
void describe_place(Text *text, const CaseResult *result);
/* Whole lines, each after `indent`: rule, message, lane table, driver output, and the command. */
void describe_failure(Text *text, const RunHeader *header, const CaseResult *result,
                      const char *indent);

/* The line that ends a list which `diff` cut short, if it did. */
void describe_unlisted(Text *text, size_t count, size_t most_listed);

/* The command that repeats a result, or with NULL, the run with all its shards. */
void describe_command(Text *text, const RunHeader *header, const CaseResult *result);
