#include "repro/shader_repro.h"

#include "base/file.h"
#include "base/os/scratch.h"
#include "execute/shader/author.h"

enum { LOOKS = 16 };

static bool keep_result(void *context, CaseResult *result, Error *error)
{
    Reproducer *reproducer = context;
    (void)error;
    reproducer->shrunk.smallest.result = result_copy(reproducer->arena, result);
    return true;
}

static bool look(Reproducer *reproducer, const ReproRequest *request, const Case *subject,
                 Error *error)
{
    Session session;
    SessionRequest wanted = {request->engine, .expect.strict = true};
    wanted.engine.repeats = 0;
    bool fine = session_open(&session, &wanted, error) &&
                is_driver_of_run(request, &session.header.device, error);
    reproducer->header = session.header;
    reproducer->header.started =
        fine ? arena_strdup(reproducer->arena, session.header.started) : NULL;
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    for (unsigned looks = 0; fine && looks < LOOKS && (!looks || verdict->status == STATUS_PASS);
         looks++) {
        reproducer->shrunk.flaky = looks > 0;
        fine = session_run(&session, (BatchList){&(Batch){&subject, 1}, 1},
                           (EngineListener){keep_result, NULL, reproducer}, error);
    }
    session_close(&session);
    return fine && is_worth_reproducing(reproducer, &reproducer->header.device,
                                        &reproducer->shrunk.smallest.result, LOOKS, error);
}

/* NULL if the dispatch left none. */
static const void *const *read_dump(const Reproducer *reproducer, const PreparedShader *prepared,
                                    const char *folder)
{
    Arena *arena = reproducer->arena;
    const CaseResult *result = &reproducer->shrunk.smallest.result;
    const void **after = ARENA_NEW(arena, const void *, prepared->data.buffer_count);
    if (result->size_count > 1)
        folder = arena_printf(arena, "%s/size-%u", folder, result->worst_size);
    for (size_t i = 0; i < prepared->data.buffer_count; i++) {
        size_t length;
        const char *path =
            arena_printf(arena, "%s/%s", folder, buffer_file_name(arena, &prepared->data, i));
        if (!(after[i] = file_read(arena, path, MOST_BUFFER_BYTES, &length, &(Error){0})) ||
            length != prepared->data.buffers[i].size)
            return NULL;
    }
    return after;
}

static void add_file(Arena *arena, ReproFiles *files, ReproFile file)
{
    *ARENA_PUSH(arena, files->items, files->count) = file;
}

/* The case file takes the source, which can be edited, unless that would leave something behind. */
static void add_shader_files(Reproducer *reproducer, const PreparedShader *prepared,
                             ReproFiles *files)
{
    Arena *arena = reproducer->arena;
    const Case *subject = prepared->subject;
    ShaderCode code = subject->shader->code;
    Spirv spirv = prepared->module.spirv;
    const char *assembly =
        spirv_disassemble(arena, without_recent_modes(arena, spirv), &(Error){0});
    bool has_source = code.format < FORMAT_SPIRV;
    reproducer->source = has_source ? code.bytes : assembly ? assembly : "";
    if (!ends_with(reproducer->source, "\n"))
        reproducer->source = arena_printf(arena, "%s\n", reproducer->source);
    reproducer->source_file = arena_printf(
        arena, "shader.%s", format_extensions[has_source ? code.format : FORMAT_SPIRV_ASSEMBLY]);
    Setting setting = subject->setting;
    code.path = reproducer->source_file;
    if (!has_source || strstr(code.bytes, "include")) {
        code = (ShaderCode){FORMAT_SPIRV, "shader.spv", .entry_point = code.entry_point};
        setting = (Setting){.sizing = setting.sizing, .floats = FLOATS_RELAXED};
    }
    Case at_one_size = *subject;
    ShaderCase shader = *subject->shader;
    shader.sizes = reproducer->shrunk.smallest.result.worst_size;
    at_one_size.shader = &shader;
    reproducer->case_file = write_shader_case(arena, &at_one_size, &setting, &code, files);
    add_file(arena, files, (ReproFile){"case.yaml", reproducer->case_file});
    add_file(arena, files, (ReproFile){reproducer->source_file, reproducer->source});
    add_file(arena, files,
             (ReproFile){"shader.spv", spirv.words, spirv.count * sizeof *spirv.words});
    add_file(arena, files, (ReproFile){"shader.spvasm", assembly});
}

static bool make_files(Reproducer *reproducer, const Case *subject, const char *dump_folder,
                       ReproFiles *files, Error *error)
{
    Arena *arena = reproducer->arena;
    PreparedShader prepared;
    HlslCompiler compiler = {reproducer->header.hlsl_compiler, reproducer->timeout};
    if (!shader_compile(arena, subject, compiler, &prepared, error) ||
        !shader_load(arena, reproducer->header.seed, &prepared, error))
        return false;
    add_shader_files(reproducer, &prepared, files);
    const char *program = write_shader_c_program(reproducer, &prepared,
                                                 read_dump(reproducer, &prepared, dump_folder));
    reproducer->lacks_program = !program;
    add_file(arena, files, (ReproFile){"repro.c", program});
    add_file(arena, files, (ReproFile){"README.md", write_readme(reproducer)});
    add_file(arena, files, (ReproFile){"repro.amber"});
    add_file(arena, files, (ReproFile){"machine-code.s"});
    return true;
}

bool reproduce_shader(Reproducer *reproducer, const ReproRequest *request, const Case *subject,
                      ReproFiles *files, Error *error)
{
    Case dumping = *subject;
    ShaderCase shader = *subject->shader;
    dumping.shader = &shader;
    reproducer->shrunk.smallest.subject = subject;
    if (!(shader.dump_folder = scratch_make(reproducer->arena, error)))
        return false;
    bool made = look(reproducer, request, &dumping, error) &&
                make_files(reproducer, subject, shader.dump_folder, files, error);
    scratch_remove(shader.dump_folder);
    return made;
}
