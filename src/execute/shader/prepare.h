/* A shader case, compiled and with its buffers filled. None of this needs a device. */
#pragma once

#include "execute/executor.h"
#include "ir/support.h"
#include "oracle/machine/machine.h"
#include "shader/whole/module.h"
#include "stimulus/shader/data.h"
#include "target/target.h"

typedef struct {
    const Case *subject;
    WholeModule module;
    FeatureSet needs;
    const Machine *machine;
    const ShaderInterface *interface;
    ShaderConstant *constants; /* those that the case gives */
    size_t constant_count;
    ShaderData data;
} PreparedShader;

/* The two halves of shader_prepare. Messages name the file. */
bool shader_compile(Arena *arena, const Case *subject, HlslCompiler compiler,
                    PreparedShader *prepared, Error *error);
bool shader_load(Arena *arena, uint64_t seed, PreparedShader *prepared, Error *error);

/* Prepares each of the user's shaders, so that a mistake in one is bad input and not a result. The
 * digest is of all that they would be run with; it is 0 if there are none. */
bool check_users_shaders(CaseList cases, uint64_t seed, HlslCompiler compiler, uint64_t *digest,
                         Error *error);

/* Why it can't run at this size on the device, or NULL. */
const char *shader_unsupported(Arena *arena, const PreparedShader *prepared, const DeviceCaps *caps,
                               unsigned size, Geometry *geometry);
/* Its bindings are the data's buffers, in order, and have room for one more. */
PipelineSpec shader_pipeline(Arena *arena, const PreparedShader *prepared,
                             const Geometry *geometry);
/* Puts the buffers' addresses into the data: those given, or with NULL, made-up ones. */
MachineDispatch shader_dispatch(Arena *arena, const PreparedShader *prepared, unsigned size,
                                const uint64_t *addresses);
/* Tells the executor's supervisor that it is alive meanwhile. */
const MachineRun *shader_run_on_oracle(const Executor *executor, Arena *arena,
                                       const PreparedShader *prepared, MachineDispatch dispatch);
