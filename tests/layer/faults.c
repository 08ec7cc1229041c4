#include "faults.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <xxhash.h>

enum { FLAKE_PERIOD = 3, PATH_BYTES = 4096 };

static _Thread_local bool guilty;
static bool lost;

const char *setting(const char *name)
{
    char variable[64];
    snprintf(variable, sizeof variable, "WAVECTS_LAYER_%s", name);
    return getenv(variable);
}

/* A test that is set up wrongly must not pass for want of a fault. */
static _Noreturn void misconfigured(const char *name)
{
    fprintf(stderr, "misbehave: WAVECTS_LAYER_%s is missing or wrong\n", name);
    abort();
}

static const char *required(const char *name)
{
    const char *value = setting(name);
    if (!value)
        misconfigured(name);
    return value;
}

static bool fault_is(const char *name)
{
    const char *fault = setting("FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* How often any process has counted `event` before. Appending a byte is atomic. */
static long count_event(const char *event)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", required("STATE"), event);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (file < 0 || write(file, ".", 1) != 1)
        misconfigured("STATE");
    long earlier = lseek(file, 0, SEEK_CUR) - 1;
    close(file);
    return earlier;
}

static bool lost_for_good(void)
{
    if (!fault_is("lose-for-good"))
        return false;
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/lost", required("STATE"));
    return access(path, F_OK) == 0;
}

static void say(void)
{
    if (setting("SAY"))
        fprintf(stderr, "%s\n", setting("SAY"));
}

static void replace_opcode(SpirvModule *module, SpvOp code, SpvOp replacement)
{
    FOR_EACH_OP (op, module) {
        op->dropped = op->code == code;
        if (op->dropped)
            spirv_insert(module, op, replacement, spirv_copy_operands(module, op));
    }
}

static bool holds_all(const SpirvModule *module, const char *opcodes)
{
    for (char *rest; *opcodes; opcodes = rest + (*rest == ',')) {
        uint32_t opcode = (uint32_t)strtoul(opcodes, &rest, 10);
        if (rest == opcodes)
            misconfigured("OPCODE");
        if (!spirv_find(module, opcode))
            return false;
    }
    return true;
}

static bool flake_is_due(Spirv spirv)
{
    char name[32];
    snprintf(name, sizeof name, "%016llx",
             (unsigned long long)XXH64(spirv.words, spirv.count * sizeof *spirv.words, 0));
    return count_event(name) % FLAKE_PERIOD == 0;
}

VkResult fault_on_new_device(void)
{
    guilty = lost = false;
    return lost_for_good() ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
}

static uint64_t number(const char *name)
{
    return strtoull(required(name), NULL, 0);
}

void fault_on_module(SpirvModule *module)
{
    guilty = (setting("FAULT") || setting("SAY")) && holds_all(module, required("OPCODE")) &&
             !(setting("UNLESS") && holds_all(module, required("UNLESS")));
    if (guilty && fault_is("one-mask")) {
        guilty = false;
        plant_on_one_mask(module, (MaskFault){(uint32_t)number("OPCODE"), number("MASK"),
                                              (uint32_t)number("LANE")});
    }
    if (!guilty || !(fault_is("wrong") || fault_is("flaky")))
        return;
    guilty = false; /* the rewriting is all that happens to it */
    if (fault_is("flaky") && !flake_is_due(module->original))
        return;
    say();
    replace_opcode(module, (uint32_t)number("OPCODE"), (uint32_t)number("REPLACEMENT"));
}

/* Leaves no core file, and gives a sanitizer no say. */
static void crash(void)
{
    prctl(PR_SET_DUMPABLE, 0);
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

static VkResult strike(void)
{
    if (fault_is("lose-once") && count_event("lost") > 0)
        return VK_SUCCESS;
    say();
    if (!setting("FAULT") || fault_is("idle"))
        return VK_SUCCESS;
    if (fault_is("crash"))
        crash();
    if (fault_is("exit"))
        exit(0);
    while (fault_is("hang"))
        pause();
    if (fault_is("out-of-memory"))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (fault_is("refuse"))
        return VK_ERROR_UNKNOWN;
    if (fault_is("lose-for-good"))
        count_event("lost");
    else if (!fault_is("lose") && !fault_is("lose-once"))
        misconfigured("FAULT");
    lost = true;
    return VK_ERROR_DEVICE_LOST;
}

bool fault_skips_dispatch(void)
{
    return guilty && fault_is("idle");
}

VkResult fault_on_stage(const char *stage)
{
    if (lost || lost_for_good())
        return VK_ERROR_DEVICE_LOST;
    const char *chosen = setting("STAGE") ? required("STAGE") : "dispatch";
    if (strcmp(chosen, "compile") != 0 && strcmp(chosen, "dispatch") != 0)
        misconfigured("STAGE");
    return guilty && strcmp(stage, chosen) == 0 ? strike() : VK_SUCCESS;
}
