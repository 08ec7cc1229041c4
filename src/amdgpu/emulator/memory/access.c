#include "amdgpu/emulator/memory/access.h"

#include "amdgpu/emulator/registers.h"
#include "base/text.h"
#include "base/type.h"

#include <stdio.h>
#include <string.h>

#define FLOAT_OF(scalar, bits) float_to_double(SCALAR_##scalar, bits)
#define FLOAT_ATOMICS(ROW, f, F)                                                                   \
    ROW(add_##f, false, float_from_double(SCALAR_##F, FLOAT_OF(F, old) + FLOAT_OF(F, data)))       \
    ROW(min_##f, false, float_from_double(SCALAR_##F, fmin(FLOAT_OF(F, old), FLOAT_OF(F, data))))  \
    ROW(max_##f, false, float_from_double(SCALAR_##F, fmax(FLOAT_OF(F, old), FLOAT_OF(F, data))))

// clang-format off
#define NARROW(old, new, bytes, is_signed)                                                         \
    {old, bytes, is_signed, ALL_BITS},                 {new, bytes, is_signed, ALL_BITS},          \
    {old "_d16", bytes, is_signed, LOW_HALF_ONLY},     {new "_d16", bytes, is_signed, LOW_HALF_ONLY}, \
    {old "_d16_hi", bytes, is_signed, HIGH_HALF_ONLY}, {new "_d16_hi", bytes, is_signed, HIGH_HALF_ONLY}, \
    {"d16_" new, bytes, is_signed, LOW_HALF_ONLY},     {"d16_hi_" new, bytes, is_signed, HIGH_HALF_ONLY}
#define WIDE(old, new, bytes) {old, bytes, false, ALL_BITS}, {new, bytes, false, ALL_BITS}

static const MemoryFormat formats[] = {
    WIDE("dword", "b32", 4),
    WIDE("dwordx2", "b64", 8),
    WIDE("dwordx3", "b96", 12),
    WIDE("dwordx4", "b128", 16),
    WIDE("dwordx8", "b256", 32),
    WIDE("dwordx16", "b512", 64),
    NARROW("byte", "b8", 1, false),
    NARROW("ubyte", "u8", 1, false),
    NARROW("sbyte", "i8", 1, true),
    NARROW("short", "b16", 2, false),
    NARROW("ushort", "u16", 2, false),
    NARROW("sshort", "i16", 2, true),
};

#define ATOMIC_TABLE(ROW)                                                                          \
    ROW(add,     false, old + data)                                                                \
    ROW(sub,     false, old - data)                                                                \
    ROW(rsub,    false, data - old)                                                                \
    ROW(inc,     false, old >= data ? 0 : old + 1)                                                 \
    ROW(dec,     false, old == 0 || old > data ? data : old - 1)                                   \
    ROW(umin,    false, MIN(old, data))                                                            \
    ROW(umax,    false, MAX(old, data))                                                            \
    ROW(smin,    false, (int64_t)old < (int64_t)data ? old : data)                                 \
    ROW(smax,    false, (int64_t)old > (int64_t)data ? old : data)                                 \
    ROW(and,     false, old & data)                                                                \
    ROW(or,      false, old | data)                                                                \
    ROW(xor,     false, old ^ data)                                                                \
    FLOAT_ATOMICS(ROW, f32, F32)                                                                   \
    FLOAT_ATOMICS(ROW, f64, F64)                                                                   \
    ROW(swap,    false, data)                                                                      \
    ROW(cmpswap, true,  old == expected ? data : old)
// clang-format on

#define DEFINE(name, compares, value)                                                              \
    static uint64_t update_##name(uint64_t old, uint64_t data, uint64_t expected)                  \
    {                                                                                              \
        (void)old, (void)expected;                                                                 \
        return (value);                                                                            \
    }
ATOMIC_TABLE(DEFINE)

#define DESCRIBE(name, compares, value) {#name, update_##name, compares},
static const AtomicKind atomics[] = {ATOMIC_TABLE(DESCRIBE)};

const MemoryFormat *find_format(const char *name)
{
    return FIND_ROW(formats, name);
}

void take_cache_policy(Decoder *decoder)
{
    static const char *const names[] = {"glc", "slc", "dlc", "th", "scope"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        take_modifier(decoder, names[i]);
}

int64_t take_signed_offset(Decoder *decoder)
{
    enum { WIDEST_FIELD = 1 << 24 };
    const char *text = take_modifier(decoder, "offset");
    bool negative = text && *text == '-';
    uint64_t size = 0;
    if (text && (!parse_u64(text + negative, &size) || size >= WIDEST_FIELD)) {
        decoder_fail(decoder, "unknown value in offset:%s", text);
        return 0;
    }
    return negative ? -(int64_t)size : (int64_t)size;
}

unsigned take_data(Decoder *decoder, const MemoryFormat *format, unsigned times, RegisterRole role)
{
    if (role == ROLE_WRITE && format->part != ALL_BITS)
        decoder->step->traits |=
            format->part == LOW_HALF_ONLY ? STEP_LOADS_LOW_HALF : STEP_LOADS_HIGH_HALF;
    return take_vgprs(decoder, times * format_words(format), role);
}

const AtomicKind *find_atomic(const char *name)
{
    return FIND_ROW(atomics, name);
}

const AtomicKind *find_typed_atomic(const char *name, unsigned *words)
{
    static const struct AtomicSynonym {
        const char *stem, *name;
    } synonyms[] = {
        {"min_i", "smin"},    {"min_u", "umin"},      {"max_i", "smax"},         {"max_u", "umax"},
        {"wrxchg_b", "swap"}, {"cmpst_b", "cmpswap"}, {"cmpstore_b", "cmpswap"},
    };
    if (!ends_with(name, "32") && !ends_with(name, "64"))
        return NULL;
    *words = ends_with(name, "64") ? 2 : 1;
    char stem[MAX_NAME];
    snprintf(stem, sizeof stem, "%.*s", (int)strlen(name) - 2, name);
    const struct AtomicSynonym *synonym = FIND_ROW(synonyms, stem);
    if (synonym)
        return find_atomic(synonym->name);
    if (ends_with(stem, "_f"))
        return find_atomic(name);
    if (!ends_with(stem, "_u") && !ends_with(stem, "_b"))
        return NULL;
    stem[strlen(stem) - 2] = '\0';
    return find_atomic(stem);
}

static inline uint8_t *locate(const MemoryWindow *window, unsigned lane, unsigned bytes)
{
    uint64_t offset = window->offsets[lane];
    return offset + bytes <= window->size ? window->bytes + offset : NULL;
}

/* These two are inlined with a constant size, which turns each memcpy into one move. They copy
 * the window's bounds, which the host's compiler would otherwise read again after each store. */
static inline void gather(const MemoryWindow *window, uint64_t lanes, unsigned skip, unsigned bytes,
                          uint32_t *restrict values)
{
    const uint8_t *start = window->bytes;
    for (uint64_t size = window->size; lanes;) {
        unsigned lane = take_lane(&lanes);
        uint64_t offset = (uint64_t)window->offsets[lane] + skip;
        uint32_t value = 0;
        if (__builtin_expect(offset + bytes <= size, 1))
            memcpy(&value, start + offset, bytes);
        values[lane] = value;
    }
}

static inline void scatter(const MemoryWindow *window, uint64_t lanes, unsigned skip,
                           unsigned bytes, const uint32_t *values, unsigned shift)
{
    uint8_t *start = window->bytes;
    for (uint64_t size = window->size; lanes;) {
        unsigned lane = take_lane(&lanes);
        uint64_t offset = (uint64_t)window->offsets[lane] + skip;
        uint32_t value = values[lane] >> shift;
        if (__builtin_expect(offset + bytes <= size, 1))
            memcpy(start + offset, &value, bytes);
    }
}

/* Two words a lane in one pass, as for a wave64's ballot. False if one may be out of bounds. */
static bool scatter_pairs(const MemoryWindow *window, uint64_t lanes, const Vgpr *values)
{
    uint8_t *start = window->bytes;
    for (uint64_t size = window->size; lanes;) {
        unsigned lane = take_lane(&lanes);
        uint64_t offset = window->offsets[lane];
        const uint32_t pair[] = {values[0][lane], values[1][lane]};
        if (offset + sizeof pair > size)
            return false;
        memcpy(start + offset, pair, sizeof pair);
    }
    return true;
}

static void widen(const MemoryFormat *format, const uint32_t *old, uint32_t *restrict values)
{
    uint32_t sign = format->sign_extend ? 1u << (8 * format->bytes - 1) : 0;
    unsigned shift = format->part == HIGH_HALF_ONLY ? 16 : 0;
    uint32_t mask = format->part == ALL_BITS ? UINT32_MAX : 0xffffu << shift;
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        values[lane] = (((values[lane] ^ sign) - sign) << shift & mask) | (old[lane] & ~mask);
}

void access_load(Wave *wave, const MemoryWindow *window, const MemoryFormat *format, unsigned vgpr)
{
    uint64_t lanes = window->lanes;
    for (unsigned word = 0; word < format_words(format); word++) {
        Vgpr values = {0};
        if (format->bytes == 1)
            gather(window, lanes, 0, 1, values);
        else if (format->bytes == 2)
            gather(window, lanes, 0, 2, values);
        else
            gather(window, lanes, 4 * word, 4, values);
        if (format->bytes < 4)
            widen(format, wave->vgprs[vgpr], values);
        wave_write(wave, vgpr + word, values, lanes);
    }
}

void access_store(const Wave *wave, const MemoryWindow *window, const MemoryFormat *format,
                  unsigned vgpr)
{
    uint64_t lanes = window->lanes;
    unsigned shift = format->part == HIGH_HALF_ONLY ? 16 : 0;
    if (format->bytes == 8 && scatter_pairs(window, lanes, &wave->vgprs[vgpr]))
        return;
    for (unsigned word = 0; word < format_words(format); word++) {
        const uint32_t *values = wave->vgprs[vgpr + word];
        if (format->bytes == 1)
            scatter(window, lanes, 0, 1, values, shift);
        else if (format->bytes == 2)
            scatter(window, lanes, 0, 2, values, shift);
        else
            scatter(window, lanes, 4 * word, 4, values, 0);
    }
}

static uint64_t lane_value(const Wave *wave, unsigned vgpr, unsigned words, unsigned lane)
{
    uint64_t high = words == 2 ? wave->vgprs[vgpr + 1][lane] : 0;
    return (uint64_t)sign_extend(high << 32 | wave->vgprs[vgpr][lane], 32 * words);
}

void access_atomic(Wave *wave, const MemoryWindow *window, const AtomicAccess *access)
{
    unsigned words = access->words, bytes = 4 * words;
    Vgpr results[2] = {{0}};
    for (uint64_t lanes = window->lanes; lanes;) {
        unsigned lane = take_lane(&lanes);
        uint8_t *memory = locate(window, lane, bytes);
        if (!memory)
            continue;
        uint64_t old = 0;
        memcpy(&old, memory, bytes);
        uint64_t updated = access->atomic->update((uint64_t)sign_extend(old, 32 * words),
                                                  lane_value(wave, access->data, words, lane),
                                                  lane_value(wave, access->expected, words, lane));
        memcpy(memory, &updated, bytes);
        results[0][lane] = (uint32_t)old;
        results[1][lane] = (uint32_t)(old >> 32);
    }
    for (unsigned word = 0; access->returns && word < words; word++)
        wave_write(wave, access->result + word, results[word], window->lanes);
}
