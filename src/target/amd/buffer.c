/* Memory outside the workgroup: scalar loads (SMEM) and untyped buffer access (MUBUF). */
#include "base/text.h"
#include "target/amd/access.h"

#include <string.h>

typedef enum { LOAD, STORE, ATOMIC } Action;

typedef struct {
    Action action;
    const Format *format;
    AtomicAccess atomic;
    unsigned data;
    bool has_descriptor;
    unsigned base; /* the descriptor's registers, or those of an address */
    bool per_lane;
    unsigned lane_offset;
    ScalarSource scalar_offset;
    unsigned offset;
} Access;

/* ISA, "Buffer Resource": 48 bits of address, then the stride and swizzling, then the size. */
static bool open_window(Wave *wave, unsigned descriptor, Window *window)
{
    uint64_t address = wave_pair(wave, descriptor);
    window->size = wave->sgprs[descriptor + 2];
    window->bytes = wave_memory(wave, address, window->size);
    if (!window->bytes)
        wave_fault(wave, "the descriptor is not that of a bound buffer");
    return window->bytes;
}

static void run_buffer(Wave *wave, const void *detail)
{
    const Access *access = detail;
    Window window;
    if (!wave_exec(wave) || !open_window(wave, access->base, &window))
        return;
    uint32_t common = (uint32_t)wave_read(wave, &access->scalar_offset) + access->offset;
    uint32_t used = access->per_lane ? UINT32_MAX : 0;
    const uint32_t *offsets = wave->vgprs[access->lane_offset];
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        window.offsets[lane] = (offsets[lane] & used) + common;
    if (access->action == LOAD)
        access_load(wave, &window, access->format, access->data);
    else if (access->action == STORE)
        access_store(wave, &window, access->format, access->data);
    else
        access_atomic(wave, &window, &access->atomic);
}

static void run_scalar_load(Wave *wave, const void *detail)
{
    const Access *access = detail;
    uint64_t offset = (wave_read(wave, &access->scalar_offset) + access->offset) & ~(uint64_t)3;
    unsigned bytes = access->format->bytes;
    Window window;
    if (access->has_descriptor) {
        if (!open_window(wave, access->base, &window))
            return;
    } else {
        window.bytes = wave_memory(wave, wave_pair(wave, access->base) + offset, bytes);
        window.size = bytes;
        offset = 0;
        if (!window.bytes) {
            wave_fault(wave, "nothing is mapped at the address");
            return;
        }
    }
    for (unsigned word = 0; word < bytes / 4; word++, offset += 4) {
        wave->sgprs[access->data + word] = 0;
        if (offset + 4 <= window.size)
            memcpy(&wave->sgprs[access->data + word], window.bytes + offset, 4);
    }
}

static void take_cache_policy(Decoder *decoder)
{
    take_modifier(decoder, "glc");
    take_modifier(decoder, "slc");
    take_modifier(decoder, "dlc");
}

static bool decode_scalar_load(Decoder *decoder, Step *step, const char *rest, bool has_descriptor)
{
    const Format *format = find_format(rest);
    if (!format || format->bytes < 4)
        return false;
    Access *access = step_detail(decoder, step, run_scalar_load, sizeof *access);
    access->format = format;
    access->has_descriptor = has_descriptor;
    access->data = take_sgprs(decoder, format_words(format));
    access->base = take_sgprs(decoder, has_descriptor ? 4 : 2);
    access->scalar_offset = take_scalar(decoder, DATA_U32);
    if (decoder->config->generation <= GFX7) /* there, an immediate counts words */
        access->scalar_offset.constant *= 4;
    access->offset = take_number(decoder, "offset", 0, 1 << 20);
    take_cache_policy(decoder);
    return true;
}

static void take_address(Decoder *decoder, Access *access)
{
    access->per_lane = take_modifier(decoder, "offen");
    if (access->per_lane)
        access->lane_offset = take_vgprs(decoder, 1);
    else if (strcmp(take_operand(decoder)->text, "off") != 0)
        decoder_fail(decoder, "unknown addressing mode");
    access->base = take_sgprs(decoder, 4);
    access->scalar_offset = take_scalar(decoder, DATA_U32);
    access->offset = take_number(decoder, "offset", 0, 4095);
    take_cache_policy(decoder);
}

static bool decode_transfer(Decoder *decoder, Step *step, const char *rest, Action action)
{
    const Format *format = find_format(rest);
    if (!format)
        return false;
    Access *access = step_detail(decoder, step, run_buffer, sizeof *access);
    access->action = action;
    access->format = format;
    access->data = take_vgprs(decoder, format_words(format));
    take_address(decoder, access);
    return true;
}

/* The data registers hold the new value and then any expected one. With glc, they take the old. */
static bool decode_atomic(Decoder *decoder, Step *step, const char *rest)
{
    unsigned words = ends_with(rest, "_x2") ? 2 : 1;
    char *stem = arena_strdup(decoder->arena, rest);
    stem[strlen(stem) - (words == 2 ? strlen("_x2") : 0)] = '\0';
    const Atomic *atomic = find_atomic(stem);
    if (!atomic && !(atomic = find_typed_atomic(rest, &words)))
        return false;
    Access *access = step_detail(decoder, step, run_buffer, sizeof *access);
    unsigned data = take_vgprs(decoder, atomic->compares ? 2 * words : words);
    access->action = ATOMIC;
    access->atomic = (AtomicAccess){
        .atomic = atomic,
        .words = words,
        .data = data,
        .expected = atomic->compares ? data + words : data,
        .result = data,
        .returns = take_modifier(decoder, "glc"),
    };
    take_address(decoder, access);
    return true;
}

bool decode_buffer(Decoder *decoder, Step *step)
{
    const char *rest;
    if ((rest = after_prefix(decoder->name, "s_load_")))
        return decode_scalar_load(decoder, step, rest, false);
    if ((rest = after_prefix(decoder->name, "s_buffer_load_")))
        return decode_scalar_load(decoder, step, rest, true);
    if ((rest = after_prefix(decoder->name, "buffer_load_")))
        return decode_transfer(decoder, step, rest, LOAD);
    if ((rest = after_prefix(decoder->name, "buffer_store_")))
        return decode_transfer(decoder, step, rest, STORE);
    if ((rest = after_prefix(decoder->name, "buffer_atomic_")))
        return decode_atomic(decoder, step, rest);
    return false;
}
