#include "results/journal.h"

#include "base/file.h"
#include "base/os/clock.h"
#include "results/describe_run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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
static bool lock(const Journal *journal, const char *folder, Error *error)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(journal->file, F_SETLK, &whole) == 0)
        return true;
    if (errno == EACCES || errno == EAGAIN)
        return error_set(error, "%s is in use by another run", folder);
    return fail_with_errno(journal, error);
}

/* What makes the two runs' results unfit to share a file, or NULL. */
static const char *difference(const RunHeader *a, const RunHeader *b)
{
    const struct {
        bool same;
        const char *what;
    } checks[] = {
        {same_device(&a->device, &b->device), "device or driver"},
        {a->seed == b->seed, "seed"},
        {same_text(a->depth, b->depth), "depth"},
        {same_text(a->wavects_version, b->wavects_version), "version of wavects"},
        {same_text(a->glslang_version, b->glslang_version), "version of glslang"},
        {same_text(a->hlsl_compiler, b->hlsl_compiler), "HLSL compiler"},
        {same_text(a->selection, b->selection), "selection of cases"},
        {a->no_batch == b->no_batch, "choice of --no-batch"},
        {a->shard == b->shard && a->shard_count == b->shard_count && a->case_count == b->case_count,
         "shard"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!checks[i].same)
            return checks[i].what;
    return NULL;
}

static bool resume(Journal *journal, Arena *arena, const RunHeader *header, Error *error)
{
    if (!results_open(&journal->earlier, arena, journal->path, error))
        return false;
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

static bool begin(Journal *journal, Arena *arena, const RunHeader *header, JournalMode mode,
                  Error *error)
{
    struct stat status;
    if (fstat(journal->file, &status) != 0)
        return fail_with_errno(journal, error);
    if (status.st_size && mode == JOURNAL_RESUME)
        return resume(journal, arena, header, error);
    if (status.st_size && mode == JOURNAL_NEW)
        return error_set(error,
                         "%s holds an earlier run; --resume completes it, --overwrite replaces it",
                         journal->path);
    if (status.st_size && ftruncate(journal->file, 0) != 0)
        return fail_with_errno(journal, error);
    Text line = {0};
    header_to_line(header, &line);
    return append_line(journal, &line, error);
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
        .file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
        .last_sync = clock_seconds(),
    };
    if (journal->file < 0)
        return fail_with_errno(journal, error);
    if (lock(journal, folder, error) && begin(journal, arena, header, mode, error))
        return true;
    journal_close(journal, &(Error){0});
    return false;
}

ReadStep journal_next_earlier(Journal *journal, Arena *arena, CaseResult *result, Error *error)
{
    ResultsReader *earlier = &journal->earlier;
    if (!earlier->file)
        return READ_END;
    ReadStep step = results_next(earlier, arena, result, error);
    if (step != READ_END)
        return step;
    journal->length = earlier->intact_bytes;
    bool mended = (!earlier->cut_off || ftruncate(journal->file, (off_t)journal->length) == 0 ||
                   fail_with_errno(journal, error)) &&
                  (!earlier->lacks_newline || append(journal, "\n", 1, error));
    return mended ? READ_END : READ_FAILED;
}

bool journal_add(Journal *journal, const CaseResult *result, Error *error)
{
    Text line = {0};
    result_to_line(result, &line);
    return append_line(journal, &line, error);
}

bool journal_close(Journal *journal, Error *error)
{
    bool kept = close(journal->file) == 0 || fail_with_errno(journal, error);
    results_close(&journal->earlier);
    return kept;
}
