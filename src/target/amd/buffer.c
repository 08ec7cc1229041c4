/* Memory outside the workgroup: scalar loads (SMEM), untyped buffers (MUBUF), and scratch. */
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

static void set_offsets(const Wave *wave, const Access *access, uint32_t scalar, Window *window)
{
    uint32_t used = access->per_lane ? UINT32_MAX : 0, common = scalar + access->offset;
    const uint32_t *offsets = wave->vgprs[access->lane_offset];
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        window->offsets[lane] = (offsets[lane] & used) + common;
}

static void perform(Wave *wave, const Access *access, const Window *window)
{
    if (access->action == LOAD)
        access_load(wave, window, access->format, access->data);
    else if (access->action == STORE)
        access_store(wave, window, access->format, access->data);
    else
        access_atomic(wave, window, &access->atomic);
}

/* The hardware interleaves the lanes' private memory. No lane can tell, so here each has a run. */
static void access_scratch(Wave *wave, const Access *access, uint32_t scalar_offset)
{
    Window window = {.bytes = wave->scratch.bytes, .size = wave->scratch.size};
    uint32_t each = (uint32_t)wave->scratch.size / wave->size;
    set_offsets(wave, access, scalar_offset, &window);
    for (uint64_t lanes = wave_exec(wave); lanes;) {
        unsigned lane = take_lane(&lanes);
        if (window.offsets[lane] >= each) {
            wave_fault(wave, "the address is outside the lane's scratch memory");
            return;
        }
        window.offsets[lane] += lane * each;
    }
    perform(wave, access, &window);
}

static void run_scratch(Wave *wave, const void *detail)
{
    const Access *access = detail;
    access_scratch(wave, access, (uint32_t)wave_read(wave, &access->scalar_offset));
}

/* A shader builds its scratch descriptor from the address in s[0:1] and its wave's 32-bit offset,
 * and sets ADD_TID_ENABLE. */
static bool is_scratch(const Wave *wave, unsigned descriptor)
{
    enum { ADD_TID_ENABLE = 1 << 23 };
    return wave->sgprs[descriptor + 3] & ADD_TID_ENABLE &&
           wave_pair(wave, descriptor) - wave->scratch.address <= UINT32_MAX;
}

static void run_buffer(Wave *wave, const void *detail)
{
    const Access *access = detail;
    uint32_t scalar_offset = (uint32_t)wave_read(wave, &access->scalar_offset);
    Window window;
    if (is_scratch(wave, access->base)) {
        access_scratch(wave, access, scalar_offset / wave->size);
    } else if (wave_exec(wave) && open_window(wave, access->base, &window)) {
        set_offsets(wave, access, scalar_offset, &window);
        perform(wave, access, &window);
    }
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

static bool take_off(Decoder *decoder)
{
    return strcmp(peek_operand(decoder)->text, "off") == 0 && take_operand(decoder);
}

static void take_address(Decoder *decoder, Access *access)
{
    access->per_lane = take_modifier(decoder, "offen");
    if (access->per_lane)
        access->lane_offset = take_vgprs(decoder, 1);
    else if (!take_off(decoder))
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

/* ISA, "Flat Memory Instructions": 13 bits with a sign. It is added modulo 2^32. */
static unsigned take_signed_offset(Decoder *decoder)
{
    const char *text = take_modifier(decoder, "offset");
    bool negative = text && *text == '-';
    uint64_t size = 0;
    if (text && (!parse_u64(text + negative, &size) || size > 4095u + negative))
        decoder_fail(decoder, "unknown value in offset:%s", text);
    return (unsigned)(negative ? -size : size);
}

static bool decode_scratch(Decoder *decoder, Step *step, const char *rest, Action action)
{
    const Format *format = find_format(rest);
    if (!format)
        return false;
    Access *access = step_detail(decoder, step, run_scratch, sizeof *access);
    *access = (Access){.action = action, .format = format};
    if (action == LOAD)
        access->data = take_vgprs(decoder, format_words(format));
    access->per_lane = !take_off(decoder);
    if (access->per_lane)
        access->lane_offset = take_vgprs(decoder, 1);
    if (action == STORE)
        access->data = take_vgprs(decoder, format_words(format));
    if (!take_off(decoder))
        access->scalar_offset = take_scalar(decoder, DATA_U32);
    access->offset = take_signed_offset(decoder);
    take_cache_policy(decoder);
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
    if ((rest = after_prefix(decoder->name, "scratch_load_")))
        return decode_scratch(decoder, step, rest, LOAD);
    if ((rest = after_prefix(decoder->name, "scratch_store_")))
        return decode_scratch(decoder, step, rest, STORE);
    if ((rest = after_prefix(decoder->name, "buffer_atomic_")))
        return decode_atomic(decoder, step, rest);
    return false;
}
