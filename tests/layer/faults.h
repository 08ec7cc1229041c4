/* VK_LAYER_WAVECTS_misbehave: a Vulkan layer that turns a sound driver into a bad one, for tests.
 * `misbehave` in tests/e2e/lib.sh loads it. Every variable's name starts with WAVECTS_LAYER_.
 *
 *   OPCODE       The number of a SPIR-V opcode. A module that holds it is guilty. With two, as in
 *                "349,351", a module is guilty only if it holds both. OpGroupNonUniformIAdd is 349;
 *                then come FAdd, IMul, FMul, SMin (353), UMin, FMin, SMax (356), UMax, FMax, and
 *                BitwiseAnd (359), BitwiseOr, BitwiseXor.
 *   UNLESS       The same, for opcodes that keep a module from being guilty.
 *   FAULT        What a guilty module brings about:
 *                  crash          the process dies of SIGSEGV
 *                  exit           the process exits with status 0
 *                  hang           the call never returns
 *                  out-of-memory  the call fails, and the device lives on
 *                  refuse         the same, with VK_ERROR_UNKNOWN
 *                  lose           the device is lost, but one that is opened later works
 *                  lose-once      the same, only the first time in all processes
 *                  lose-for-good  every device is lost, in all processes, and none can be opened
 *                  idle           the dispatch succeeds, and executes nothing
 *                  wrong          the (first) opcode is rewritten to REPLACEMENT
 *                  flaky          the same, at the 1st, 4th, 7th... compilation of each distinct
 *                                 module, counted over all processes
 *                  one-mask       the opcode's result, an integer scalar, is inverted in lane LANE
 *                                 when the active lanes are exactly MASK
 *   STAGE        "compile" or "dispatch" (the default): where the first eight faults strike.
 *   REPLACEMENT  An opcode that takes the same operands.
 *   MASK, LANE   Numbers as C writes them. The mask has up to 64 bits.
 *   SAY          A line to print to stderr when a fault strikes, or in its stead if FAULT is unset.
 *   STATE        A folder for what processes share. lose-once, lose-for-good and flaky need it.
 *
 *   DEVICE_NAME  Replaces the name of every device.
 *   DRIVER_INFO  Replaces the driver's description, from which its version is read.
 *   DISCRETE     If set, every device claims to be a discrete GPU.
 *   API_MINOR    Devices claim this minor version of Vulkan 1.
 *
 * The layer serves one device in a process, and one pipeline at a time in each thread, as wavects
 * uses them. */
#pragma once

#include "one_mask.h"

#include <vulkan/vulkan_core.h>

/* The value of WAVECTS_LAYER_name, or NULL. */
const char *setting(const char *name);

VkResult fault_on_new_device(void);
/* Decides the next pipeline's fate, and may edit its module. */
void fault_on_module(SpirvModule *module);
bool fault_skips_dispatch(void);
/* `stage` is one of STAGE's values. VK_SUCCESS lets the call go on to the driver. */
VkResult fault_on_stage(const char *stage);
