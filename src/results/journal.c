#include "results/journal.h"

#include "base/file.h"
#include "base/os/clock.h"
#include "results/describe_run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A bad driver can take the whole machine down, and with it whatever is not on the disk. */
enum { SYNC_SECONDS = 2 };

static bool fail_with_errno(const Journal *journal, Error *error)
{
    return error_set(error, "%s: %s", journal->path, strerror(errno));
}

static bool append(Journal *journal, const char *bytes, size_t length, Error *error)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(journal->file, bytes + done, length - done);
        if (written < 0 && errno != EINTR) {
            fail_with_errno(journal, error);
            if (done && ftruncate(journal->file, (off_t)journal->length) != 0)
                error_set(error, "%s; its last line is cut off", error->text);
            return false;
        }
        done += (size_t)MAX(written, 0);
    }
    journal->length += length;
    if (clock_seconds() - journal->last_sync >= SYNC_SECONDS) {
        fdatasync(journal->file);
        journal->last_sync = clock_seconds();
    }
    return true;
}

static bool append_line(Journal *journal, Text *line, Error *error)
{
    bool written = append(journal, line->bytes, line->length, error);
    text_free(line);
    return written;
}

/* A record lock, unlike flock's, is not passed on to forked workers. */
static bool lock(const Journal *journal, Error *error)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct stat status;
    bool locked = fcntl(journal->file, F_SETLK, &whole) == 0;
    if (locked ? fstat(journal->file, &status) != 0 : errno != EACCES && errno != EAGAIN)
        return fail_with_errno(journal, error);
    /* A resuming run may have replaced the file since it was opened. */
    int folder_length = (int)(basename(journal->path) - journal->path) - 1;
    return (locked && status.st_nlink) ||
           error_set(error, "%.*s is in use by another run", folder_length, journal->path);
}

/* Version 0.1.0 kept no digest. */
static bool same_case_files(const RunHeader *earlier, const RunHeader *now)
{
    return earlier->case_files ? same_text(earlier->case_files, now->case_files)
                               : !earlier->cases_folder && !now->cases_folder;
}

/* What makes the two runs' results unfit to share a file, or NULL. */
static const char *difference(const RunHeader *a, const RunHeader *b)
{
    const struct {
        bool same;
        const char *what;
    } checks[] = {
        {a->device.compile_only == b->device.compile_only, "choice of --compile-only"},
        {same_device(&a->device, &b->device), "device or driver"},
        {a->seed == b->seed, "seed"},
        {same_text(a->depth, b->depth), "depth"},
        {same_text(a->wavects_version, b->wavects_version), "version of wavects"},
        {same_text(a->glslang_version, b->glslang_version), "version of glslang"},
        {same_text(a->hlsl_compiler, b->hlsl_compiler), "HLSL compiler"},
        {same_text(a->selection, b->selection), "selection of cases, or other shaders or inputs"},
        {same_case_files(a, b), "version of the case files"},
        {a->no_batch == b->no_batch, "choice of --no-batch"},
        /* Finished cases must not be taken for validated. Version 0.1.0, which kept no digest,
         * didn't record whether they were. */
        {a->validate || !b->validate || !a->case_files, "choice of --validate"},
        {a->shard == b->shard && a->shard_count == b->shard_count && a->case_count == b->case_count,
         "shard"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!checks[i].same)
            return checks[i].what;
    return NULL;
}

static bool check_same_run(const Journal *journal, const RunHeader *header, Error *error)
{
    const RunHeader *earlier = &journal->earlier.header;
    const char *what = difference(earlier, header);
    if (!what)
        return true;
    Text was = {0};
    describe_device(&was, &earlier->device);
    text_add(&was, ":\n  ");
    describe_command(&was, earlier, NULL);
    if (earlier->shard_count > 1)
        text_printf(&was, " --shard %u/%u", earlier->shard, earlier->shard_count);
    error_set(error, "can't resume %s with another %s. It was begun on %s", journal->path, what,
              text_string(&was));
    text_free(&was);
    return false;
}

static bool append_header(Journal *journal, const RunHeader *header, Error *error)
{
    Text line = {0};
    header_to_line(header, &line);
    return append_line(journal, &line, error);
}

static int open_for_appending(const char *path, int flags)
{
    return open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | flags, 0666);
}

static bool start_draft(Journal *journal, Arena *arena, RunHeader header, Error *error)
{
    char *target = realpath(journal->path, NULL);
    if (!target)
        return fail_with_errno(journal, error);
    journal->target = arena_strdup(arena, target);
    free(target);
    const char *draft = arena_printf(arena, "%s.new", journal->target);
    int file = open_for_appending(draft, O_TRUNC);
    if (file < 0)
        return error_set(error, "%s: %s", draft, strerror(errno));
    journal->resumed = true;
    journal->draft = draft;
    journal->replaced_file = journal->file;
    journal->file = file;
    header.started = journal->earlier.header.started;
    return lock(journal, error) && append_header(journal, &header, error);
}

static bool commit_draft(Journal *journal, Error *error)
{
    if (fdatasync(journal->file) != 0 || rename(journal->draft, journal->target) != 0)
        return fail_with_errno(journal, error);
    journal->draft = NULL;
    close(journal->replaced_file);
    results_close(&journal->earlier);
    return true;
}

/* Whether the file is only the start of a header. After a power cut, zeros may follow or replace
 * that. */
static bool is_torn_header(const Journal *journal)
{
    static const char start[] = "{\"format\":";
    char chunk[4096];
    ssize_t got = pread(journal->file, chunk, sizeof chunk, 0);
    if (got <= 0 || memcmp(chunk, start, strnlen(chunk, MIN((size_t)got, strlen(start)))) != 0)
        return false;
    for (off_t at = got; got > 0; at += got = pread(journal->file, chunk, sizeof chunk, at))
        if (memchr(chunk, '\n', (size_t)got))
            return false;
    return got == 0;
}

static bool begin(Journal *journal, Arena *arena, const RunHeader *header, JournalMode mode,
                  Error *error)
{
    struct stat status;
    if (fstat(journal->file, &status) != 0)
        return fail_with_errno(journal, error);
    if (status.st_size && mode == JOURNAL_RESUME && !is_torn_header(journal))
        return results_open(&journal->earlier, arena, journal->path, error) &&
               check_same_run(journal, header, error) &&
               start_draft(journal, arena, *header, error);
    if (status.st_size && mode == JOURNAL_NEW)
        return error_set(error,
                         "%s holds an earlier run; --resume completes it, --overwrite replaces it",
                         journal->path);
    if (status.st_size && ftruncate(journal->file, 0) != 0)
        return fail_with_errno(journal, error);
    return append_header(journal, header, error);
}

bool journal_open(Journal *journal, Arena *arena, const char *folder, const RunHeader *header,
                  JournalMode mode, Error *error)
{
    if (!make_folders(folder, error))
        return false;
    /* A file size limit should be an error like a full disk, not a death. */
    signal(SIGXFSZ, SIG_IGN);
    const char *path =
        arena_printf(arena, "%s%s" RESULTS_FILE_NAME, folder, ends_with(folder, "/") ? "" : "/");
    *journal = (Journal){
        .path = path,
        .file = open_for_appending(path, 0),
        .last_sync = clock_seconds(),
    };
    if (journal->file < 0)
        return fail_with_errno(journal, error);
    if (lock(journal, error) && begin(journal, arena, header, mode, error))
        return true;
    journal_close(journal, &(Error){0});
    return false;
}

ReadStep journal_next_earlier(Journal *journal, Arena *arena, CaseResult *result, Error *error)
{
    if (!journal->draft)
        return READ_END;
    ReadStep step = results_next(&journal->earlier, arena, result, error);
    return step == READ_END && !commit_draft(journal, error) ? READ_FAILED : step;
}

bool journal_add(Journal *journal, const CaseResult *result, Error *error)
{
    Text line = {0};
    result_to_line(result, &line);
    return append_line(journal, &line, error);
}

bool journal_close(Journal *journal, Error *error)
{
    if (journal->draft) {
        unlink(journal->draft);
        close(journal->replaced_file);
    }
    bool kept = close(journal->file) == 0 || fail_with_errno(journal, error);
    results_close(&journal->earlier);
    return kept;
}
