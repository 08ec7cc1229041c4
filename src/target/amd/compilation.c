#include "target/amd/compilation.h"

#include "base/stream.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The compiler can scribble on the child's memory, so no length is taken on trust. */
enum { MAX_TEXT_BYTES = 256 * 1024 * 1024 };

/* The assembly and the NIR follow it. */
typedef struct {
    TargetResult result;
    MachineCode code;
    size_t assembly_bytes, nir_bytes;
    Error error;
} Answer;

TargetResult compile_here(Target *compiler, const PipelineSpec *spec, Arena *arena,
                          MachineCode *code, Error *error)
{
    TargetResult result = compiler->methods->compile(compiler, spec, error);
    return result == TARGET_OK ? compiler->methods->machine_code(compiler, arena, code, error)
                               : result;
}

static bool send_spec(int socket, const PipelineSpec *spec)
{
    return send_all(socket, spec, sizeof *spec) &&
           send_all(socket, spec->spirv.words, spec->spirv.count * sizeof *spec->spirv.words) &&
           send_all(socket, spec->constants, spec->constant_count * sizeof *spec->constants);
}

static bool receive_spec(int socket, Arena *arena, PipelineSpec *spec)
{
    if (!receive_all(socket, spec, sizeof *spec))
        return false;
    uint32_t *words = ARENA_NEW(arena, uint32_t, spec->spirv.count);
    SpecConstant *constants = ARENA_NEW(arena, SpecConstant, spec->constant_count);
    spec->spirv.words = words;
    spec->constants = constants;
    return receive_all(socket, words, spec->spirv.count * sizeof *words) &&
           receive_all(socket, constants, spec->constant_count * sizeof *constants);
}

static bool send_answer(int socket, Answer *answer)
{
    const MachineCode *code = &answer->code;
    answer->assembly_bytes = code->assembly ? strlen(code->assembly) : 0;
    answer->nir_bytes = code->nir ? strlen(code->nir) : 0;
    return send_all(socket, answer, sizeof *answer) &&
           send_all(socket, code->assembly, answer->assembly_bytes) &&
           send_all(socket, code->nir, answer->nir_bytes);
}

static bool receive_text(int socket, Arena *arena, size_t length, const char **text)
{
    char *bytes = length && length <= MAX_TEXT_BYTES ? arena_alloc(arena, length + 1, 1) : NULL;
    *text = bytes;
    return !length || (bytes && receive_all(socket, bytes, length));
}

static bool receive_answer(int socket, Arena *arena, Answer *answer)
{
    return receive_all(socket, answer, sizeof *answer) &&
           receive_text(socket, arena, answer->assembly_bytes, &answer->code.assembly) &&
           receive_text(socket, arena, answer->nir_bytes, &answer->code.nir);
}

static _Noreturn void serve(Target *compiler, int socket)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (;;) {
        Arena arena = {0};
        PipelineSpec spec;
        Answer answer = {0};
        if (!receive_spec(socket, &arena, &spec))
            _exit(0);
        answer.result = compile_here(compiler, &spec, &arena, &answer.code, &answer.error);
        if (!send_answer(socket, &answer))
            _exit(1);
        arena_free(&arena);
    }
}

static bool start_child(CompilerChild *child, Target *compiler)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    pid_t pid = fork();
    close(ends[pid == 0 ? 0 : 1]);
    if (pid == 0)
        serve(compiler, ends[1]);
    if (pid < 0)
        close(ends[0]);
    else
        *child = (CompilerChild){pid, ends[0]};
    return pid > 0;
}

int compiler_child_stop(CompilerChild *child)
{
    int status = 0;
    if (!child->pid)
        return status;
    /* Another child may hold a copy of the socket, so closing it would not be noticed. */
    shutdown(child->socket, SHUT_RDWR);
    close(child->socket);
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    *child = (CompilerChild){0};
    return status;
}

static TargetResult report_death(int status, Error *error)
{
    if (WIFSIGNALED(status))
        error_set(error, "the driver was killed by signal %d (%s) while creating the pipeline",
                  WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        error_set(error, "the driver exited with status %d while creating the pipeline",
                  WEXITSTATUS(status));
    return TARGET_CRASHED;
}

TargetResult compile_apart(CompilerChild *child, Target *compiler, const PipelineSpec *spec,
                           Arena *arena, MachineCode *code, Error *error)
{
    if (!child->pid && !start_child(child, compiler))
        return compile_here(compiler, spec, arena, code, error);
    Answer answer;
    if (!send_spec(child->socket, spec) || !receive_answer(child->socket, arena, &answer))
        return report_death(compiler_child_stop(child), error);
    answer.error.text[sizeof answer.error.text - 1] = '\0';
    answer.result = MIN(answer.result, TARGET_UNABLE);
    /* A compiler that has given up once may be left in any state. */
    if (answer.result != TARGET_OK)
        compiler_child_stop(child);
    *code = answer.code;
    *error = answer.error;
    return answer.result;
}
