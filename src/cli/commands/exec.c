#include "amdgpu/isa/disassembler.h"
#include "amdgpu/kernel/preload.h"
#include "base/embedded.h"
#include "base/os/process.h"
#include "cli/commands.h"
#include "oracle/verdict.h"
#include "runner/devices.h"
#include "target/radv.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* As a shell has them. */
enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 };

static const char *device;
static const char *mark; /* the file that PRELOAD_MARK_VARIABLE names */

/* The path stays good while this process lives, for the program and all that it starts. */
static const char *share_file(Arena *arena, const void *bytes, size_t length, Error *error)
{
    int file = memfd_create("wavects-exec", MFD_CLOEXEC);
    if (file >= 0 && write(file, bytes, length) == (ssize_t)length)
        return arena_printf(arena, "/proc/%d/fd/%d", getpid(), file);
    error_set(error, "can't unpack the emulated GPU's library: %s", strerror(errno));
    return NULL;
}

static EnvironmentSetting put_first(Arena *arena, const char *name, const char *item)
{
    const char *others = getenv(name);
    return (EnvironmentSetting){name, others ? arena_printf(arena, "%s:%s", item, others) : item};
}

static void preload(Arena *arena, const char *library)
{
    EnvironmentSetting settings[] = {
        put_first(arena, "LD_PRELOAD", library),
        /* A program with gcc's ASan would refuse to start behind another library. */
        put_first(arena, "ASAN_OPTIONS", "verify_asan_link_order=0"),
    };
    swap_environment(arena, settings, COUNT_OF(settings));
}

static bool use_emulated_gpu(Arena *arena, const RadvTarget *target, Error *error)
{
    const EmbeddedFile *packed = embedded_file(PRELOAD_LIBRARY);
    const char *library = share_file(arena, packed->text, packed->length, error);
    mark = share_file(arena, "", 0, error);
    if (!library || !mark)
        return false;
    EnvironmentSetting settings[] = {
        [RADV_SETTING_COUNT] = {PRELOAD_CHIP_VARIABLE, chips[target->generation].name},
        {PRELOAD_MARK_VARIABLE, mark},
    };
    radv_environment(arena, target, settings);
    swap_environment(arena, settings, COUNT_OF(settings));
    preload(arena, library);
    return true;
}

static bool use_shim(Arena *arena, Error *error)
{
    ShimPath shim;
    const ShimTarget *target = shim_target_find(device, error);
    if (!target || !check_shim_target(target, &shim, error))
        return false;
    if (strpbrk(shim.text, " :"))
        return error_set(error, "LD_PRELOAD can't hold %s, which has a space or a colon",
                         shim.text);
    EnvironmentSetting settings[MOST_SHIM_SETTINGS];
    swap_environment(arena, settings, shim_environment(arena, target, settings));
    preload(arena, shim.text);
    complain("on %s, the program's shaders are " COMPILED_LABEL, target->selector);
    return true;
}

static bool prepare(Arena *arena, Error *error)
{
    if (!device)
        return error_set(error, "exec needs --device, such as --device radv:gfx11");
    if (is_shim_selector(device))
        return use_shim(arena, error);
    const RadvTarget *target = radv_target_find(device, error);
    if (target && !can_disassemble(&chips[target->generation]))
        return error_set(error,
                         "exec needs gfx8 or later, since LLVM can't disassemble the code of %s",
                         target->selector);
    return target && check_amd_target(target->selector, error) &&
           use_emulated_gpu(arena, target, error);
}

/* A program that loses LD_PRELOAD, or whose Vulkan loader can't filter drivers, may succeed on some
 * other device. */
static void warn_if_unused(const char *program)
{
    struct stat about;
    if (mark && stat(mark, &about) == 0 && about.st_size == 0)
        complain("warning: %s gave the emulated GPU no work", program);
}

static int run_program(const char *const *argv)
{
    ProcessEnd end = process_run(&(ProcessSpec){argv, .takes_signals = true});
    if (end.how == PROCESS_EXITED && end.code == 0)
        warn_if_unused(argv[0]);
    if (end.how != PROCESS_NOT_STARTED)
        return end.how == PROCESS_EXITED ? end.code : EXIT_BY_SIGNAL + end.code;
    complain("can't run %s: %s", argv[0], strerror(end.code));
    return end.code == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE;
}

static ExitStatus exec(Positionals words)
{
    Arena arena = {0};
    Error error;
    const char **argv = ARENA_NEW(&arena, const char *, words.count + 1);
    memcpy(argv, words.items, words.count * sizeof *argv);
    ExitStatus status =
        prepare(&arena, &error) ? (ExitStatus)run_program(argv) : complain("%s", error.text);
    arena_free(&arena);
    return status;
}

const Command exec_command = {
    .name = "exec",
    .usage = "--device TARGET -- PROGRAM [ARGUMENT...]",
    .summary = "Run any Vulkan compute program on an emulated AMD GPU",
    .details = "The program sees one device: RADV, on that chip. wavects exits with the program's "
               "status. The emulator ends the program with a message, and status 1, at an illegal "
               "instruction, a hazard that reaches an output, or a hang; and with status 2 at what "
               "it can't run, such as an image or a draw. A program that succeeds without having "
               "used the GPU gets a warning. On a compiler without hardware, such as turnip:a750, "
               "its shaders are compiled, not run.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options =
        (const Option[]){
            {"device", "TARGET",
             "an AMD target from gfx8 on, such as radv:gfx11, or a compiler without hardware",
             .text = &device},
            {0}},
    .examples =
        (const Example[]){{"--device radv:gfx11 -- ./repro", "A reproducer, on RDNA 3"}, {0}},
    .run = exec,
};
