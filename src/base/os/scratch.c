#include "base/os/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPEN_FOLDERS = 8 };

const char *scratch_make(Arena *arena, Error *error)
{
    const char *variable = getenv("TMPDIR"), *parent = variable && *variable ? variable : "/tmp";
    const char *folder = mkdtemp(arena_printf(arena, "%s/wavects-XXXXXX", parent));
    if (!folder)
        error_set(error, "can't make a folder in %s: %s", parent, strerror(errno));
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
