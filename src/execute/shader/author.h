/* What a shader's author is told, and given, beside the judgement of the driver. */
#pragma once

#include "execute/shader/prepare.h"

/* An error, if the run shows that the shader must not be dispatched. */
bool refuse_to_dispatch(Arena *arena, const PreparedShader *prepared, const MachineRun *run,
                        Verdict *verdict);
/* Adds a line to the message. */
void verdict_say(Arena *arena, Verdict *verdict, const char *line);
/* Says what the run leaves open, and why. Returns whether it leaves anything. */
bool add_remarks(Arena *arena, const MachineRun *run, Verdict *verdict);
/* Holds buffers that are right against what the case expects. The driver is never to blame. */
void check_expected(Arena *arena, const PreparedShader *prepared, const MachineRun *run,
                    const void *const *after, Verdict *verdict);
/* Does nothing unless the case has a folder for it. */
bool dump_buffers(Arena *arena, const PreparedShader *prepared, const DeviceCaps *caps,
                  unsigned size, const void *const *after, Error *error);

/* "0-1.bin" */
const char *buffer_file_name(Arena *arena, const ShaderData *data, size_t buffer);
/* "v[3] in binding 0.1" */
const char *describe_buffer_place(Arena *arena, const ShaderData *data, size_t buffer,
                                  size_t offset);
