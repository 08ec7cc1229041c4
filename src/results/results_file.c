#include "results/results_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool fail_at_line(const ResultsReader *reader, Error *error)
{
    return error_set(error, "%s:%zu: %s", reader->path, reader->line_number, error->text);
}

/* Leaves the line empty at the end of the file. Unlike getline, it stops at the limit. */
static bool read_line(ResultsReader *reader, Error *error)
{
    reader->line.length = 0;
    reader->line_number++;
    for (int c = 0; c != '\n' && c != EOF;) {
        char chunk[4096];
        size_t count = 0;
        while (count < sizeof chunk && c != '\n' && (c = getc_unlocked(reader->file)) != EOF)
            chunk[count++] = (char)c;
        text_add_bytes(&reader->line, chunk, count);
        if (reader->line.length > RESULTS_MAX_LINE_BYTES)
            return error_set(error, "longer than the limit of %d bytes", RESULTS_MAX_LINE_BYTES);
    }
    return !ferror(reader->file) || error_set(error, "%s", strerror(errno));
}

static bool line_is_whole(const Text *line)
{
    return line->bytes[line->length - 1] == '\n';
}

static bool read_filled_line(ResultsReader *reader, Error *error)
{
    while (read_line(reader, error)) {
        const Text *line = &reader->line;
        if (!line->length || strspn(line->bytes, " \t\r\n") < line->length)
            return true;
    }
    return false;
}

static bool read_header(ResultsReader *reader, Arena *arena, Error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!read_filled_line(reader, error))
        return false;
    const Text *line = &reader->line;
    if (!line->length)
        return error_set(error, "the file is empty");
    size_t skip = starts_with(line->bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return header_from_line(arena, line->bytes + skip, line->length - skip, &reader->header, error);
}

bool results_open_stream(ResultsReader *reader, Arena *arena, FILE *file, const char *path,
                         Error *error)
{
    *reader = (ResultsReader){.path = arena_strdup(arena, path), .file = file};
    if (read_header(reader, arena, error))
        return true;
    results_close(reader);
    return fail_at_line(reader, error);
}

bool results_open(ResultsReader *reader, Arena *arena, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        path = arena_printf(arena, "%s%s" RESULTS_FILE_NAME, path, ends_with(path, "/") ? "" : "/");
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    return results_open_stream(reader, arena, file, path, error);
}

static ReadStep read_result(ResultsReader *reader, Arena *arena, CaseResult *result, Error *error)
{
    if (!read_filled_line(reader, error))
        return READ_FAILED;
    const Text *line = &reader->line;
    if (!line->length)
        return READ_END;
    if (!result_from_line(arena, line->bytes, line->length, result, error))
        return line_is_whole(line) ? READ_FAILED : READ_END;
    if (++reader->result_count > RESULTS_MAX_CASES) {
        error_set(error, "more than the limit of %d cases", RESULTS_MAX_CASES);
        return READ_FAILED;
    }
    return READ_RESULT;
}

ReadStep results_next(ResultsReader *reader, Arena *arena, CaseResult *result, Error *error)
{
    ReadStep step = read_result(reader, arena, result, error);
    if (step == READ_FAILED)
        fail_at_line(reader, error);
    return step;
}

void results_close(ResultsReader *reader)
{
    if (reader->file)
        fclose(reader->file);
    reader->file = NULL;
    text_free(&reader->line);
}

bool check_not_results(const char *path, Error *error)
{
    Arena arena = {0};
    ResultsReader reader = {0};
    struct stat status;
    bool holds_results = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                         results_open(&reader, &arena, path, error);
    if (holds_results)
        results_close(&reader);
    arena_free(&arena);
    return (!holds_results && strcmp(basename(path), RESULTS_FILE_NAME) != 0) ||
           error_set(error, "%s is for a run's results; name another file", path);
}
