#include "as_shader.h"

#include "base/text.h"
#include "cases/shader_file.h"
#include "execute/pipeline_spec.h"
#include "oracle/machine/machine.h"

static ShaderInput *add_input(Arena *arena, ShaderInputList *list, const char *name)
{
    ShaderInput *input = ARENA_PUSH(arena, list->items, list->count);
    *input = (ShaderInput){"the case", name};
    return input;
}

static void add_bytes(Arena *arena, ShaderInputList *list, const char *name, const void *bytes,
                      size_t length)
{
    ShaderInput *input = add_input(arena, list, name);
    input->bytes = bytes;
    input->length = length;
}

static void give_buffers(Arena *arena, const Program *program, unsigned chunk,
                         const ShaderInterface *interface, ShaderCase *shader)
{
    for (size_t i = 0; i < interface->buffer_count; i++) {
        unsigned binding = interface->buffers[i].binding;
        size_t length = binding == BINDING_INPUT ? program->input_bytes : program->output_bytes;
        uint8_t *bytes = arena_alloc(arena, length, 1);
        if (binding == BINDING_INPUT)
            program_fill_input(program, chunk, bytes);
        else
            program_fill_output(program, bytes);
        add_bytes(arena, &shader->buffers, arena_printf(arena, "%u", binding), bytes, length);
    }
    if (interface->push_constants)
        add_bytes(arena, &shader->push, "all", program->push, interface->push_constants->size);
}

static void give_constants(Arena *arena, const PipelineSpec *spec, const ShaderInterface *interface,
                           ShaderCase *shader)
{
    for (size_t i = 0; i < interface->constant_count; i++)
        for (size_t given = 0; given < spec->constant_count; given++) {
            const ShaderConstant *constant = &interface->constants[i];
            if (spec->constants[given].id != constant->id)
                continue;
            char *text = arena_alloc(arena, SCALAR_TEXT_SIZE, 1);
            Words *values =
                &add_input(arena, &shader->constants, arena_printf(arena, "%u", constant->id))
                     ->values;
            *ARENA_PUSH(arena, values->items, values->count) =
                scalar_format(constant->scalar, spec->constants[given].value, true, text);
        }
}

const Case *as_shader_case(Arena *arena, const Program *program, Spirv spirv, unsigned chunk,
                           Error *error)
{
    const Machine *machine = machine_load(arena, spirv, (MachineOptions){0}, error);
    if (!machine)
        return NULL;
    const char *name = program->batch.items[0]->name;
    ShaderCode code = {FORMAT_SPIRV, name, (const char *)spirv.words,
                       spirv.count * sizeof *spirv.words};
    ShaderCase *shader;
    Case *made = shader_case_new(arena, name, code, &shader);
    made->setting.sizing = program->setting.sizing;
    shader->groups[0] = program->workgroups;
    PipelineSpec spec = pipeline_spec(arena, program, spirv);
    give_buffers(arena, program, chunk, machine_interface(machine), shader);
    give_constants(arena, &spec, machine_interface(machine), shader);
    return made;
}
