/* Any text, as AMD machine code: it is refused with a message, or runs within its bounds. The first
 * byte picks the generation and the wave size. */
#include "fuzz.h"
#include "target/amd/launch.h"
#include "target/amd/unprinted.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    ShaderConfig config = {(Generation)(data[0] % 8 % (GFX11 + 1)), WAVE_LANES, 24, 256, 1024};
    if (config.generation >= GFX10 && data[0] & 8)
        config.wave_size = HALF_WAVE;
    Arena arena = {0};
    const char *text = arena_printf(&arena, "%.*s", (int)(size - 1), (const char *)data + 1);
    text = respell_unprinted(&arena, text, config.generation, config.wave_size);
    Region buffers[MAX_BUFFERS];
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        buffers[i] = (Region){.bytes = arena_alloc(&arena, PUSH_BYTES, 1), .size = PUSH_BYTES};

    Error error = {""};
    Program program;
    TargetResult result = program_decode(&arena, text, &config, &program, &error);
    if (result == TARGET_OK)
        result = launch(&program, &(Convention){{5, 7, 2}, true}, buffers, 1, &error);
    if (result != TARGET_OK && !*error.text)
        abort();
    arena_free(&arena);
    return 0;
}
