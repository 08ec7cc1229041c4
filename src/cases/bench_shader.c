#include "cases/bench_shader.h"

#include "base/embedded.h"
#include "cases/shader_file.h"

const Case *bench_shader_case(Arena *arena)
{
    const EmbeddedFile *file = embedded_file("shaders/bench.comp");
    ShaderCode code = {FORMAT_GLSL, file->path, file->text, file->length, .built_in = true};
    ShaderCase *shader;
    const Case *made = shader_case_new(arena, BENCH_SHADER_NAME, code, &shader);
    shader->groups[0] = 256;
    shader->sizes = 32;
    return made;
}
