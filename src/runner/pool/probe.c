#include "runner/pool/probe.h"

#include "base/embedded.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const uint32_t untouched = 0xdeadbeef;

static TargetResult dispatch_probe(Target *target, Arena *arena, bool *executed, Error *error)
{
    const EmbeddedFile *file = embedded_file("shaders/probe.spv");
    size_t count = file->length / sizeof(uint32_t);
    PipelineSpec spec = {.spirv = {arena_copy(arena, file->text, count, sizeof(uint32_t)), count},
                         .local_size = {1, 1, 1}};
    const uint8_t push[PUSH_BYTES] = {0};
    Mapping output = {0};
    TargetResult result = target->methods->compile(target, &spec, error);
    if (result == TARGET_OK)
        result = target->methods->map(target, BINDING_OUTPUT, sizeof untouched, &output, error);
    if (result != TARGET_OK)
        return result;
    uint32_t *word = output.memory;
    *word = untouched;
    result = target->methods->dispatch(target, (Workgroups){1, 1, 1}, push, error);
    *executed = *word != untouched;
    return result;
}

/* Trouble that is wavects' own, such as a validation message, is left for the cases to report. */
static bool check_execution(Target *target, Error *error)
{
    Arena arena = {0};
    bool executed = false;
    TargetResult result = dispatch_probe(target, &arena, &executed, error);
    arena_free(&arena);
    if (result == TARGET_UNABLE)
        return true;
    if (!dispatch_finished(result))
        return error_set(error, "device %s (%s) can't run a trivial shader: %s",
                         target->caps.selector, target->caps.id, error->text);
    return executed ||
           error_set(error,
                     "device %s (%s) executes nothing: a trivial shader left its buffer untouched, "
                     "as it does under a no-op DRM shim. --compile-only tests its compiler alone",
                     target->caps.selector, target->caps.id);
}

/* Points the stream at `file`, and returns a copy of what it was. */
static int divert(int stream, int file)
{
    int before = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    fflush(NULL);
    dup2(file, stream);
    return before;
}

bool probe_target(Target *target, bool quietly, Error *error)
{
    if (target->caps.compile_only || is_oracle_device(&target->caps))
        return true;
    int nowhere = quietly ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere < 0)
        return check_execution(target, error);
    int before[] = {divert(STDOUT_FILENO, nowhere), divert(STDERR_FILENO, nowhere)};
    bool executes = check_execution(target, error);
    for (int i = 0; i < (int)COUNT_OF(before); i++) {
        close(divert(STDOUT_FILENO + i, before[i]));
        close(before[i]);
    }
    close(nowhere);
    return executes;
}
