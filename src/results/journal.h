/* A run's results.jsonl, written a whole line at a time as results come. */
#pragma once

#include "results/results_file.h"

typedef enum { JOURNAL_NEW, JOURNAL_OVERWRITE, JOURNAL_RESUME } JournalMode;

typedef struct {
    const char *path;
    int file;
    uint64_t length; /* of the whole lines in the file */
    double last_sync;
    /* In resuming, results go to a draft, which takes the file's place once that has been read. */
    bool resumed;
    ResultsReader earlier;
    const char *draft, *target; /* the latter is `path` without symbolic links */
    int replaced_file;          /* holds the lock until then */
} Journal;

/* Makes the folder, locks it against other runs, and writes the header or, in resuming, checks it.
 * After a failure there is nothing to close. */
bool journal_open(Journal *journal, Arena *arena, const char *folder, const RunHeader *header,
                  JournalMode mode, Error *error);
/* Gives the results that are already there. Only those that the caller adds again, before it asks
 * for the next, are kept. The file stays as it was unless it is read to the end. */
ReadStep journal_next_earlier(Journal *journal, Arena *arena, CaseResult *result, Error *error);
/* A failure leaves the file as it was. */
bool journal_add(Journal *journal, const CaseResult *result, Error *error);
/* Fails if the file system reports only now that it could not keep the results. */
bool journal_close(Journal *journal, Error *error);
