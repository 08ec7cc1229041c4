/* Case files. A pinned case that is accepted must be legal, and must survive being written. */
#include "cases/catalog.h"
#include "cases/yaml/pinned_file.h"
#include "fuzz.h"
#include "ir/legal.h"
#include "ir/pinned.h"
#include "shader/generate/source.h"

#include <stdlib.h>

static const char *written(Arena *arena, const Case *subject)
{
    Text text = {0};
    pinned_write(&text, subject, MAX_LANES);
    return text_finish(&text, arena);
}

static void try_case(Arena *arena, const Case *subject)
{
    if (case_validation_error(subject) || pinned_validation_error(subject))
        abort();
    const Flow *flow = subject->setting.flow;
    Catalog catalog = {.flows = {&flow, 1}};
    const char *text = written(arena, subject);
    Error error;
    /* Spelled out in full, a case can pass the limit on nesting. */
    if (catalog_add_file(arena, &catalog, "written", text, &error)
            ? strcmp(written(arena, catalog.pinned.items[0]), text) != 0
            : !strstr(error.text, "nested more than"))
        abort();
    DeviceCaps caps = ideal_device(8);
    if (case_unsupported(arena, subject, &caps, 8))
        return;
    const Program *program = program_plan(arena, (Batch){&subject, 1}, &caps, 8, 0);
    program_fill_input(program, 0, arena_alloc(arena, program->input_bytes, 1));
    program_source(arena, program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char named_flows[] = "flows: {uniform: op, branch: {if: mask, then: op}}";
    Arena arena = {0};
    Error error;
    Text text = {0};
    Catalog catalog = {0};
    text_add_bytes(&text, size ? (const char *)data : "", size);
    catalog_add_file(&arena, &catalog, "flows", named_flows, &error);
    catalog_add_file(&arena, &catalog, "input", text_finish(&text, &arena), &error);
    for (size_t i = 0; i < catalog.pinned.count; i++)
        if (!catalog.pinned.items[i]->shader)
            try_case(&arena, catalog.pinned.items[i]);
    arena_free(&arena);
    return 0;
}
