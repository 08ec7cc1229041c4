/* results.jsonl, format 1, which docs/formats.md describes: a header line, then a line a case. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "results/result.h"

#include <stdio.h>

#define RESULTS_FILE_NAME "results.jsonl"

enum {
    RESULTS_MAX_LINE_BYTES = 16 * 1024 * 1024,
    RESULTS_MAX_STRING_BYTES = 64 * 1024, /* the writer cuts the middle out of longer ones */
    RESULTS_MAX_CASES = 10 * 1000 * 1000,
    RESULTS_MAX_ROWS = 65536, /* in one lane table */
};

/* Each appends one line, with its newline. */
void header_to_line(const RunHeader *header, Text *line);
void result_to_line(const CaseResult *result, Text *line);

/* The reverse. The line needs no NUL, and its newline is optional. Strings go into the arena. */
bool header_from_line(Arena *arena, const char *line, size_t length, RunHeader *header,
                      Error *error);
bool result_from_line(Arena *arena, const char *line, size_t length, CaseResult *result,
                      Error *error);

/* With all its strings, as a later reader of the file would see it. */
CaseResult result_copy(Arena *arena, const CaseResult *result);

/* Reads a file a line at a time. */
typedef struct {
    const char *path; /* of the file itself */
    RunHeader header;
    size_t result_count; /* so far */
    size_t line_number;  /* of the line last read */

    FILE *file;
    Text line;
} ResultsReader;

typedef enum { READ_RESULT, READ_END, READ_FAILED } ReadStep;

/* `path` is a results file or its folder. The header's strings go into the arena. After a failure
 * there is nothing to close. */
bool results_open(ResultsReader *reader, Arena *arena, const char *path, Error *error);
/* The same for an open stream, which the reader then owns. */
bool results_open_stream(ResultsReader *reader, Arena *arena, FILE *file, const char *path,
                         Error *error);
/* The result's strings go into the arena. An error names the file and the line. */
ReadStep results_next(ResultsReader *reader, Arena *arena, CaseResult *result, Error *error);
void results_close(ResultsReader *reader);

/* Fails if writing to the path would destroy a run's results, or take their place. */
bool check_not_results(const char *path, Error *error);

/* Meaningful after READ_END. */
static inline bool results_unfinished(const ResultsReader *reader)
{
    return reader->result_count < reader->header.case_count;
}
