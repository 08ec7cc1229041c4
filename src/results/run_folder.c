#include "results/run_folder.h"

#include "base/file.h"
#include "results/results_file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *parent_folder(void)
{
    bool in_checkout = access("results/meson.build", F_OK) == 0 && access("wavects", X_OK) == 0;
    return in_checkout ? "results/runs" : "wavects-results";
}

/* Only a convenience, so a file system without links is no reason to stop. */
static void link_as_latest(Arena *arena, const char *parent, const char *name)
{
    const char *draft = arena_printf(arena, "%s/latest.%s", parent, name);
    if (symlink(name, draft) == 0 && rename(draft, arena_printf(arena, "%s/latest", parent)) != 0)
        unlink(draft);
}

const char *run_folder_create(Arena *arena, Error *error)
{
    const char *parent = parent_folder();
    if (!make_folders(parent, error)) {
        error_set(error, "%s; name another folder with --out", error->text);
        return NULL;
    }
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&now));
    for (unsigned number = 1;; number++) {
        const char *name = number == 1 ? stamp : arena_printf(arena, "%s-%u", stamp, number);
        const char *folder = arena_printf(arena, "%s/%s", parent, name);
        if (mkdir(folder, 0777) == 0) {
            link_as_latest(arena, parent, name);
            return folder;
        }
        if (errno != EEXIST) {
            error_set(error, "%s: %s; name another folder with --out", folder, strerror(errno));
            return NULL;
        }
    }
}

/* Such a subfolder is named after the driver, and any other is the user's own. */
static bool is_device_run(Arena *arena, const char *path, const char *subfolder)
{
    ResultsReader reader;
    if (!results_open(&reader, arena, path, &(Error){0}))
        return false;
    const char *rest = after_prefix(subfolder, reader.header.device.id);
    bool named = reader.header.device.id[0] && rest && (!*rest || starts_with(rest, "-device"));
    results_close(&reader);
    return named;
}

bool run_folder_remove_devices(Arena *arena, const char *folder, Error *error)
{
    DIR *entries = opendir(folder);
    bool removed = true;
    for (struct dirent *entry; removed && entries && (entry = readdir(entries));) {
        const char *path = arena_printf(arena, "%s/%s/" RESULTS_FILE_NAME, folder, entry->d_name);
        if (is_device_run(arena, path, entry->d_name) && unlink(path) != 0)
            removed = error_set(error, "%s: %s", path, strerror(errno));
    }
    if (entries)
        closedir(entries);
    return removed;
}

const char *run_folder_latest(Arena *arena, Error *error)
{
    char name[NAME_MAX + 1];
    const char *parent = parent_folder();
    ssize_t length = readlink(arena_printf(arena, "%s/latest", parent), name, sizeof name);
    if (length > 0)
        return arena_printf(arena, "%s/%.*s", parent, (int)length, name);
    error_set(error, "there is no run to resume in %s; name its folder with --out", parent);
    return NULL;
}
