/* Stands in for libFuzzer in the ordinary build: gives a target each file of a folder, as one test
 * in TAP. Usage: fuzz_NAME FOLDER */
#include "fuzz.h"

#include "base/file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_SEED = 1 << 20 };

static bool replay(const char *path)
{
    Arena arena = {0};
    Error error;
    size_t size;
    const char *bytes = file_read(&arena, path, LARGEST_SEED, &size, &error);
    printf("# %s\n", bytes ? path : error.text);
    fflush(stdout);
    if (bytes) {
        /* In a block of its exact size, so that ASan sees a read past the end. */
        uint8_t *data = memcpy(xcalloc(MAX(size, 1), 1), bytes, size);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    arena_free(&arena);
    return bytes != NULL;
}

int main(int argc, char **argv)
{
    glob_t seeds;
    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &seeds) != 0) {
        fputs("give one folder that holds seeds\n", stderr);
        return 2;
    }
    bool all = true;
    for (size_t i = 0; i < seeds.gl_pathc; i++)
        all &= replay(seeds.gl_pathv[i]);
    printf("%s 1 - takes its %zu seeds\n1..1\n", all ? "ok" : "not ok", seeds.gl_pathc);
    globfree(&seeds);
    return !all;
}
