#include "execute/pipeline_spec.h"

#include "shader/generate/step_names.h"

PipelineSpec pipeline_spec(Arena *arena, const Program *program, Spirv spirv)
{
    SpecConstant *constants = NULL;
    size_t count = 0;
    for (size_t i = 0; i < program->step_count; i++) {
        const PlacedStep *placed = &program->steps[i];
        ValueType type = placed->step->type;
        for (unsigned c = 0; placed->step->origin->source == SOURCE_SPEC && c < type.width; c++)
            *ARENA_PUSH(arena, constants, count) =
                (SpecConstant){first_constant_id(program, placed) + c,
                               scalar_info[type.scalar].bytes, placed->constant[c]};
    }
    const Geometry *geometry = &program->geometry;
    return (PipelineSpec){
        .spirv = spirv,
        .local_size = {geometry->local_size[0], geometry->local_size[1], geometry->local_size[2]},
        .required_size = geometry->required_size,
        .varying_size = geometry->varying,
        .full_subgroups = geometry->full,
        .constants = constants,
        .constant_count = count,
    };
}
