/* The local data share, which holds a workgroup's shared variables. */
#include "amdgpu/emulator/families.h"
#include "amdgpu/emulator/memory/access.h"
#include "amdgpu/emulator/registers.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *prefix;
    bool stores;
    unsigned places; /* two addresses, each counted in elements, or one counted in bytes */
    unsigned stride;
    bool by_lane; /* ISA, DS_READ_ADDTID_B32: each lane has its own word, from M0's low half on */
} LdsTransfer;

static const LdsTransfer transfers[] = {
    {"ds_read_addtid_", false, 1, 1, true},
    {"ds_write_addtid_", true, 1, 1, true},
    {"ds_read_", false, 1, 1},
    {"ds_read2_", false, 2, 1},
    {"ds_read2st64_", false, 2, 64},
    {"ds_write_", true, 1, 1},
    {"ds_write2_", true, 2, 1},
    {"ds_write2st64_", true, 2, 64},
};

typedef struct {
    const LdsTransfer *transfer; /* NULL for an atomic */
    const MemoryFormat *format;
    AtomicAccess atomic;
    unsigned address;
    unsigned data[2], offsets[2];
    bool consumes;
    bool limited; /* before GFX9, M0 holds the size that the wave may reach */
} LdsAccess;

static uint64_t reachable_bytes(const Wave *wave, const LdsAccess *access)
{
    return access->limited ? MIN(wave->lds.size, wave->sgprs[REGISTER_M0]) : wave->lds.size;
}

static void open_window(const Wave *wave, const LdsAccess *access, unsigned place,
                        MemoryWindow *window)
{
    window->bytes = wave->lds.bytes;
    window->lanes = wave_exec(wave);
    window->size = reachable_bytes(wave, access);
    bool by_lane = access->transfer && access->transfer->by_lane;
    for (unsigned lane = 0; lane < WAVE_LANES; lane++)
        window->offsets[lane] =
            access->offsets[place] + (by_lane ? (wave->sgprs[REGISTER_M0] & UINT16_MAX) + 4 * lane
                                              : wave->vgprs[access->address][lane]);
}

static void run_transfer(Wave *wave, const void *detail)
{
    const LdsAccess *access = detail;
    /* Both addresses come first, because a load may overwrite their register. */
    MemoryWindow windows[2];
    unsigned places = access->transfer->places;
    for (unsigned place = 0; place < places; place++)
        open_window(wave, access, place, &windows[place]);
    for (unsigned place = 0; place < places; place++) {
        if (access->transfer->stores)
            access_store(wave, &windows[place], access->format, access->data[place]);
        else
            access_load(wave, &windows[place], access->format, access->data[place]);
    }
}

static void run_atomic(Wave *wave, const void *detail)
{
    const LdsAccess *access = detail;
    MemoryWindow window;
    open_window(wave, access, 0, &window);
    access_atomic(wave, &window, &access->atomic);
}

/* DS_APPEND and DS_CONSUME move the word at the instruction's offset by the number of active lanes,
 * and give each of them its old value. */
static void run_counter(Wave *wave, const void *detail)
{
    const LdsAccess *access = detail;
    uint32_t old = 0;
    if (access->offsets[0] + sizeof old <= reachable_bytes(wave, access)) {
        uint8_t *counter = wave->lds.bytes + access->offsets[0];
        uint32_t count = (uint32_t)__builtin_popcountll(wave_exec(wave));
        memcpy(&old, counter, sizeof old);
        memcpy(counter, &(uint32_t){access->consumes ? old - count : old + count}, sizeof old);
    }
    Vgpr result;
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        result[lane] = old;
    wave_write(wave, access->data[0], result, wave_exec(wave));
}

static LdsAccess *new_access(Decoder *decoder, void (*run)(Wave *, const void *))
{
    LdsAccess *access = step_detail(decoder, run, sizeof *access);
    access->limited = decoder->config->generation <= GFX8;
    access->offsets[0] = take_number(decoder, "offset", 0, UINT16_MAX);
    return access;
}

static void decode_transfer(Decoder *decoder, LdsAccess *access)
{
    const LdsTransfer *transfer = access->transfer;
    unsigned words = format_words(access->format);
    if (!transfer->stores) {
        access->data[0] = take_data(decoder, access->format, transfer->places, ROLE_WRITE);
        access->data[1] = access->data[0] + words;
    }
    if (!transfer->by_lane)
        access->address = take_vgprs(decoder, 1, ROLE_READ);
    for (unsigned place = 0; place < transfer->places; place++) {
        if (transfer->stores)
            access->data[place] = take_data(decoder, access->format, 1, ROLE_READ);
        if (transfer->places == 2)
            access->offsets[place] = take_number(decoder, place ? "offset1" : "offset0", 0, 255) *
                                     transfer->stride * access->format->bytes;
    }
}

static bool decode_atomic(Decoder *decoder, const char *rest)
{
    char *name = arena_strdup(decoder->arena, rest), *returning = strstr(name, "_rtn");
    if (returning)
        memmove(returning, returning + strlen("_rtn"), strlen(returning) - strlen("_rtn") + 1);
    AtomicAccess atomic = {.returns = returning};
    if (!(atomic.atomic = find_typed_atomic(name, &atomic.words)))
        return false;
    LdsAccess *access = new_access(decoder, run_atomic);
    if (atomic.returns)
        atomic.result = take_vgprs(decoder, atomic.words, ROLE_WRITE);
    access->address = take_vgprs(decoder, 1, ROLE_READ);
    atomic.data = atomic.expected = take_vgprs(decoder, atomic.words, ROLE_READ);
    /* DS_CMPST takes the expected value first, and GFX11's DS_CMPSTORE takes it second. */
    if (atomic.atomic->compares)
        *(starts_with(name, "cmpst_") ? &atomic.data : &atomic.expected) =
            take_vgprs(decoder, atomic.words, ROLE_READ);
    access->atomic = atomic;
    return true;
}

bool decode_lds(Decoder *decoder)
{
    for (size_t i = 0; i < COUNT_OF(transfers); i++) {
        const char *rest = after_prefix(decoder->name, transfers[i].prefix);
        const MemoryFormat *format = rest ? find_format(rest) : NULL;
        if (format) {
            LdsAccess *access = new_access(decoder, run_transfer);
            access->transfer = &transfers[i];
            access->format = format;
            decode_transfer(decoder, access);
            return true;
        }
    }
    bool consumes = strcmp(decoder->name, "ds_consume") == 0;
    if (consumes || strcmp(decoder->name, "ds_append") == 0) {
        LdsAccess *access = new_access(decoder, run_counter);
        access->consumes = consumes;
        access->data[0] = take_vgprs(decoder, 1, ROLE_WRITE);
        return true;
    }
    const char *rest = after_prefix(decoder->name, "ds_");
    return rest && decode_atomic(decoder, rest);
}
