#include "shader/compile/outside_compiler.h"

#include "base/file.h"
#include "base/os/process.h"
#include "base/os/scratch.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SPIRV_BYTES = 16 << 20, QUOTED_BYTES = 600 };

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

static ProcessEnd run_compiler(CompilerCall *call, double seconds)
{
    Arguments *arguments = &call->arguments;
    for (size_t i = 0; i < arguments->count; i++)
        arguments->items[i] =
            replaced(call->arena, replaced(call->arena, arguments->items[i], "{in}", call->in),
                     "{out}", call->out);
    (void)ARENA_PUSH(call->arena, arguments->items, arguments->count);
    return process_run(&(ProcessSpec){
        .argv = (const char *const *)arguments->items,
        .input = "/dev/null",
        .output = call->log,
        .errors = call->log,
        .seconds = seconds,
    });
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
    ProcessEnd end = run_compiler(call, seconds);
    if (end.how == PROCESS_NOT_STARTED) {
        error_set(error, "can't run %s: %s", call->arguments.items[0], strerror(end.code));
        return OUTCOME_OWN_FAULT;
    }
    if (end.how == PROCESS_OVERDUE) {
        error_set(error, "%s didn't finish in time", name);
        return OUTCOME_HUNG;
    }
    if (end.how == PROCESS_EXITED && end.code == 0)
        return read_module(call, name, spirv, error);
    error_set(error, "%s %s%s", name, process_end_text(call->arena, end), quote_log(call));
    return end.how == PROCESS_KILLED ? OUTCOME_CRASHED : OUTCOME_REJECTED;
}

Outcome outside_compile(Arena *arena, const char *command, double seconds, const char *source,
                        Spirv *spirv, Error *error)
{
    CompilerCall call = {.arena = arena};
    if (!parse_command(arena, command, &call.arguments, error))
        return OUTCOME_OWN_FAULT;
    call.folder = scratch_make(arena, error);
    if (!call.folder)
        return OUTCOME_OWN_FAULT;
    call.in = arena_printf(arena, "%s/shader.hlsl", call.folder);
    call.out = arena_printf(arena, "%s/shader.spv", call.folder);
    call.log = arena_printf(arena, "%s/log", call.folder);
    Outcome outcome = file_write(call.in, source, strlen(source), error)
                          ? run_job(&call, seconds, spirv, error)
                          : OUTCOME_OWN_FAULT;
    scratch_remove(call.folder);
    return outcome;
}
