#include "shader/compile/outside_compiler.h"

#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SPIRV_BYTES = 16 << 20, QUOTED_BYTES = 600, OPEN_FOLDERS = 8 };

#define GLSLANG_ARGUMENTS "-D -V -S comp -e main --target-env vulkan1.1 --quiet {in} -o {out}"

static const struct {
    const char *program, *arguments;
} usual_arguments[] = {
    {"dxc", "-spirv -T cs_6_5 -E main -enable-16bit-types -fspv-target-env=vulkan1.1 {in} "
            "-Fo {out}"},
    {"slangc", "{in} -target spirv -profile spirv_1_3 -stage compute -entry main -o {out}"},
    {"glslang", GLSLANG_ARGUMENTS},
    {"glslangValidator", GLSLANG_ARGUMENTS},
};

typedef struct {
    char **items;
    size_t count;
} Arguments;

static bool add_arguments(Arena *arena, const char *text, Arguments *arguments, Error *error)
{
    while (*(text += strspn(text, " \t\r\n"))) {
        char *word = arena_alloc(arena, strlen(text) + 1, 1), quote = 0;
        *ARENA_PUSH(arena, arguments->items, arguments->count) = word;
        for (; *text && (quote || !isspace((unsigned char)*text)); text++)
            if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = (char)(quote ? 0 : *text);
            else
                *word++ = *text;
        if (quote)
            return error_set(error, "--hlsl-compiler: a %c is never closed", quote);
        text += *text != '\0';
    }
    return true;
}

static bool parse_command(Arena *arena, const char *command, Arguments *arguments, Error *error)
{
    if (!add_arguments(arena, command, arguments, error))
        return false;
    if (arguments->count == 0) {
        error_set(error, "--hlsl-compiler: the command is empty");
        return false;
    }
    bool in = strstr(command, "{in}"), out = strstr(command, "{out}");
    for (size_t i = 0; !in && !out && i < COUNT_OF(usual_arguments); i++)
        if (strcmp(basename(arguments->items[0]), usual_arguments[i].program) == 0)
            return add_arguments(arena, usual_arguments[i].arguments, arguments, error);
    return (in && out) || error_set(error, "--hlsl-compiler: write {in} where the command takes "
                                           "the HLSL file, and {out} for the SPIR-V file");
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static bool program_exists(Arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return is_program(name);
    const char *path = getenv("PATH");
    char *rest = arena_strdup(arena, path ? path : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&rest, ":"));)
        if (is_program(arena_printf(arena, "%s/%s", *folder ? folder : ".", name)))
            return true;
    return false;
}

bool outside_compiler_check(const char *command, Error *error)
{
    Arena arena = {0};
    Arguments arguments = {0};
    bool usable =
        parse_command(&arena, command, &arguments, error) &&
        (program_exists(&arena, arguments.items[0]) ||
         error_set(error, "--hlsl-compiler: there is no program '%s'", arguments.items[0]));
    arena_free(&arena);
    return usable;
}

static char *replaced(Arena *arena, const char *text, const char *mark, const char *value)
{
    Text out = {0};
    for (const char *found; (found = strstr(text, mark)); text = found + strlen(mark))
        text_printf(&out, "%.*s%s", (int)(found - text), text, value);
    text_add(&out, text);
    return text_finish(&out, arena);
}

typedef struct {
    Arena *arena;
    Arguments arguments;
    const char *folder, *in, *out, *log;
} CompilerCall;

/* The compiler stays in this process's group, so whoever ends the group ends it too. */
static bool start(CompilerCall *call, pid_t *pid, Error *error)
{
    Arguments *arguments = &call->arguments;
    for (size_t i = 0; i < arguments->count; i++)
        arguments->items[i] =
            replaced(call->arena, replaced(call->arena, arguments->items[i], "{in}", call->in),
                     "{out}", call->out);
    (void)ARENA_PUSH(call->arena, arguments->items, arguments->count);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, call->log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int failure = posix_spawnp(pid, arguments->items[0], &actions, NULL, arguments->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !failure || error_set(error, "can't run %s: %s", arguments->items[0], strerror(failure));
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* False if it had to be killed. */
static bool await(pid_t pid, double seconds, int *status)
{
    const struct timespec pause = {.tv_nsec = 2000000};
    double deadline = seconds_now() + seconds;
    while (waitpid(pid, status, WNOHANG) == 0) {
        if (seconds > 0 && seconds_now() > deadline) {
            kill(pid, SIGKILL);
            waitpid(pid, status, 0);
            return false;
        }
        nanosleep(&pause, NULL);
    }
    return true;
}

/* The start of what it printed, less the folder's name, which differs from run to run. */
static const char *quote_log(const CompilerCall *call)
{
    char text[QUOTED_BYTES + 1] = "";
    FILE *file = fopen(call->log, "rb");
    if (file) {
        text[fread(text, 1, QUOTED_BYTES, file)] = '\0';
        fclose(file);
    }
    const char *said =
        trim(replaced(call->arena, text, arena_printf(call->arena, "%s/", call->folder), ""));
    return *said ? arena_printf(call->arena, ": %s", said) : "";
}

static Outcome read_module(const CompilerCall *call, const char *name, Spirv *spirv, Error *error)
{
    size_t bytes = 0;
    void *words = file_read(call->arena, call->out, MOST_SPIRV_BYTES, &bytes, error);
    *spirv = (Spirv){words, bytes / sizeof *spirv->words};
    if (words && bytes && bytes % sizeof *spirv->words == 0)
        return OUTCOME_DONE;
    error_set(error, "%s wrote no SPIR-V module of up to %d MiB%s", name, MOST_SPIRV_BYTES >> 20,
              quote_log(call));
    return OUTCOME_REJECTED;
}

static Outcome run_job(CompilerCall *call, double seconds, Spirv *spirv, Error *error)
{
    const char *name = basename(call->arguments.items[0]);
    pid_t pid;
    int status = 0;
    if (!start(call, &pid, error))
        return OUTCOME_OWN_FAULT;
    if (!await(pid, seconds, &status)) {
        error_set(error, "%s didn't finish in time", name);
        return OUTCOME_HUNG;
    }
    if (WIFSIGNALED(status)) {
        error_set(error, "%s was killed by signal %d (%s)%s", name, WTERMSIG(status),
                  strsignal(WTERMSIG(status)), quote_log(call));
        return OUTCOME_CRASHED;
    }
    if (WEXITSTATUS(status) == 0)
        return read_module(call, name, spirv, error);
    error_set(error, "%s exited with status %d%s", name, WEXITSTATUS(status), quote_log(call));
    return OUTCOME_REJECTED;
}

static int remove_entry(const char *path, const struct stat *status __attribute__((unused)),
                        int kind __attribute__((unused)), struct FTW *walk __attribute__((unused)))
{
    return remove(path);
}

Outcome outside_compile(Arena *arena, const char *command, double seconds, const char *source,
                        Spirv *spirv, Error *error)
{
    CompilerCall call = {.arena = arena};
    if (!parse_command(arena, command, &call.arguments, error))
        return OUTCOME_OWN_FAULT;
    const char *variable = getenv("TMPDIR"), *parent = variable && *variable ? variable : "/tmp";
    call.folder = mkdtemp(arena_printf(arena, "%s/wavects-XXXXXX", parent));
    if (!call.folder) {
        error_set(error, "can't make a folder in %s: %s", parent, strerror(errno));
        return OUTCOME_OWN_FAULT;
    }
    call.in = arena_printf(arena, "%s/shader.hlsl", call.folder);
    call.out = arena_printf(arena, "%s/shader.spv", call.folder);
    call.log = arena_printf(arena, "%s/log", call.folder);
    Outcome outcome = file_write(call.in, source, strlen(source), error)
                          ? run_job(&call, seconds, spirv, error)
                          : OUTCOME_OWN_FAULT;
    nftw(call.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return outcome;
}
