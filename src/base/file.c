#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *file_read(Arena *arena, const char *path, size_t limit, size_t *length, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    Text text = {0};
    char chunk[65536];
    for (size_t got; text.length <= limit && (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        text_add_bytes(&text, chunk, got);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause || text.length > limit) {
        if (cause)
            error_set(error, "%s: %s", path, strerror(cause));
        else
            error_set(error, "%s: larger than the limit of %zu bytes", path, limit);
        text_free(&text);
        return NULL;
    }
    *length = text.length;
    return text_finish(&text, arena);
}

char *file_read_text(Arena *arena, const char *path, size_t limit, Error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t length;
    char *text = file_read(arena, path, limit, &length, error);
    if (!text)
        return NULL;
    if (strlen(text) != length) {
        unsigned line = 1;
        for (const char *c = text; *c; c++)
            line += *c == '\n';
        error_set(error, "%s:%u: holds a NUL byte; save the file as UTF-8 text", path, line);
        return NULL;
    }
    return starts_with(text, byte_order_mark) ? text + strlen(byte_order_mark) : text;
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool written = fwrite(bytes, 1, length, file) == length;
    if (fclose(file) != 0 || !written)
        return error_set(error, "%s: %s", path, strerror(errno));
    return true;
}

bool file_replace(const char *path, const void *bytes, size_t length, Error *error)
{
    struct stat old;
    char *target = stat(path, &old) == 0 && S_ISREG(old.st_mode) ? realpath(path, NULL) : NULL;
    if (!target)
        return file_write(path, bytes, length, error);
    Text draft = {0};
    text_printf(&draft, "%s.%d.new", target, (int)getpid());
    bool done = file_write(draft.bytes, bytes, length, error) &&
                ((chmod(draft.bytes, old.st_mode) == 0 && rename(draft.bytes, target) == 0) ||
                 error_set(error, "%s: %s", path, strerror(errno)));
    if (!done)
        unlink(draft.bytes);
    text_free(&draft);
    free(target);
    return done;
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool make_folders(const char *path, Error *error)
{
    Text prefix = {0};
    int cause = 0;
    for (const char *c = path; *c && !cause; c++) {
        text_add_bytes(&prefix, c, 1);
        if ((c[1] == '/' || c[1] == '\0') && mkdir(prefix.bytes, 0777) != 0 && errno != EEXIST)
            cause = errno;
    }
    text_free(&prefix);
    struct stat status;
    if (!cause && (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)))
        cause = ENOTDIR;
    return !cause || error_set(error, "%s: %s", path, strerror(cause));
}
