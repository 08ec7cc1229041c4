/* A run's device, tools and command line, as printable text. */
#pragma once

#include "base/text.h"
#include "results/result.h"

/* "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6" */
void describe_device(Text *text, const DeviceCaps *device);
/* "8", or "32 to 64" */
void describe_sizes(Text *text, const DeviceCaps *device);
/* "wavects 0.1.0, glslang 12.0.0, SPIRV-Tools v2023.1, started 2026-12-25T12:00:00Z" */
void describe_tools(Text *text, const RunHeader *header);
/* "radv-gfx10.3" for the id "radv-22.3.6-gfx10.3" */
char *driver_without_version(Arena *arena, const char *id);
/* Whether a --device value is a position in this machine's list of devices. */
bool is_device_index(const char *selector);
/* The command that repeats a result, or with NULL, the run with all its shards. It refuses to run
 * on another driver. */
void describe_command(Text *text, const RunHeader *header, const CaseResult *result);
/* What selects the case again: its name, or the path of its shader file. */
const char *pattern_for_case(const RunHeader *header, const char *name);
/* Whether it only compiled because of --compile-only, which a repeat then needs too. */
bool was_told_not_to_run(const DeviceCaps *device);
