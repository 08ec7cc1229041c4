#include "reduce/lane_order.h"

static const char source[] = "#version 450\n"
                             "#extension GL_KHR_shader_subgroup_basic : require\n"
                             "layout(local_size_x = 128) in;\n"
                             "layout(binding = 0) buffer Ids { uint ids[]; };\n"
                             "void main() { ids[gl_LocalInvocationIndex] = gl_SubgroupID << 8 | "
                             "gl_SubgroupInvocationID; }\n";

bool find_lane_order(CaseExecutor *executor, unsigned size, bool *in_order, Error *error)
{
    Arena arena = {0};
    ShaderCase shader = {{FORMAT_GLSL, "ids.comp", source, strlen(source)}, {1, 1, 1}, size};
    const Case *probe =
        &(Case){SHADER_PREFIX "ids", {.floats = FLOATS_RELAXED, .bare = true}, .shader = &shader};
    const CaseResult *result = case_executor_run(executor, &arena, (CaseList){&probe, 1}, error);
    bool ran = result != NULL;
    *in_order = ran && !result->verdict.evidence.row_count;
    arena_free(&arena);
    return ran;
}
