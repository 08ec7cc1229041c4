#include "target/amd/compilation.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The assembly and the NIR follow it, each with a NUL. */
typedef struct {
    TargetResult result;
    MachineCode code;
    Error error;
} Answer;

TargetResult compile_here(Target *compiler, const PipelineSpec *spec, Arena *arena,
                          MachineCode *code, Error *error)
{
    TargetResult result = compiler->methods->compile(compiler, spec, error);
    return result == TARGET_OK ? compiler->methods->machine_code(compiler, arena, code, error)
                               : result;
}

static _Noreturn void answer_and_exit(Target *compiler, const PipelineSpec *spec, Arena *arena,
                                      int pipe_end)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Answer answer = {0};
    answer.result = compile_here(compiler, spec, arena, &answer.code, &answer.error);
    const char *assembly = answer.code.assembly, *nir = answer.code.nir;
    FILE *out = fdopen(pipe_end, "w");
    _exit(!out || fwrite(&answer, sizeof answer, 1, out) != 1 ||
          fprintf(out, "%s%c%s%c", assembly ? assembly : "", 0, nir ? nir : "", 0) < 0 ||
          fclose(out) != 0);
}

static void read_to_end(int pipe_end, Text *received)
{
    char chunk[1 << 14];
    for (ssize_t count; (count = read(pipe_end, chunk, sizeof chunk)) != 0;) {
        if (count > 0)
            text_add_bytes(received, chunk, (size_t)count);
        else if (errno != EINTR)
            return;
    }
}

static TargetResult unpack(const Text *received, int status, Arena *arena, MachineCode *code,
                           Error *error)
{
    Answer answer;
    if (WIFSIGNALED(status)) {
        error_set(error, "the driver was killed by signal %d (%s) while creating the pipeline",
                  WTERMSIG(status), strsignal(WTERMSIG(status)));
        return TARGET_CRASHED;
    }
    if (status != 0 || received->length < sizeof answer + 2) {
        error_set(error, "the driver exited with status %d while creating the pipeline",
                  WEXITSTATUS(status));
        return TARGET_CRASHED;
    }
    memcpy(&answer, received->bytes, sizeof answer);
    const char *assembly = received->bytes + sizeof answer;
    *code = answer.code;
    code->assembly = arena_strdup(arena, assembly);
    code->nir = answer.code.nir ? arena_strdup(arena, assembly + strlen(assembly) + 1) : NULL;
    *error = answer.error;
    return answer.result;
}

TargetResult compile_apart(Target *compiler, const PipelineSpec *spec, Arena *arena,
                           MachineCode *code, Error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return compile_here(compiler, spec, arena, code, error);
    pid_t child = fork();
    if (child == 0)
        answer_and_exit(compiler, spec, arena, ends[1]);
    close(ends[1]);
    Text received = {0};
    read_to_end(ends[0], &received);
    close(ends[0]);
    if (child < 0)
        return compile_here(compiler, spec, arena, code, error);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    TargetResult result = unpack(&received, status, arena, code, error);
    text_free(&received);
    return result;
}
