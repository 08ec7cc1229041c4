/* Each lane's loads, stores and atomics outside the workgroup: through a buffer descriptor (MUBUF),
 * at an address (FLAT and GLOBAL), or in the lane's own scratch memory. */
#include "amdgpu/emulator/families.h"
#include "amdgpu/emulator/memory/access.h"
#include "amdgpu/emulator/memory/descriptor.h"
#include "amdgpu/emulator/registers.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef enum { LOADS, STORES, UPDATES } MemoryAction;

/* A lane's address is the sum of the base, its own part, and the two offsets. */
typedef struct {
    MemoryAction action;
    const MemoryFormat *format; /* NULL for an atomic */
    AtomicAccess atomic;
    unsigned bytes, data;
    unsigned descriptor;
    unsigned lane_part, lane_words; /* vector registers: none, an offset or a whole address */
    ScalarSource scalar_part;
    int64_t offset;
} VectorAccess;

static void perform(Wave *wave, const VectorAccess *access, const Region *region,
                    const MemoryWindow *window)
{
    if (access->action != LOADS && region)
        undo_note(wave->undo, region);
    if (access->action == LOADS)
        access_load(wave, window, access->format, access->data);
    else if (access->action == STORES)
        access_store(wave, window, access->format, access->data);
    else
        access_atomic(wave, window, &access->atomic);
}

static void set_offsets(const Wave *wave, const VectorAccess *access, uint32_t scalar,
                        MemoryWindow *window)
{
    uint32_t used = access->lane_words ? UINT32_MAX : 0, common = scalar + (uint32_t)access->offset;
    const uint32_t *offsets = wave->vgprs[access->lane_part];
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        window->offsets[lane] = (offsets[lane] & used) + common;
    window->lanes = wave_exec(wave);
}

/* The hardware interleaves the lanes' private memory. No lane can tell, so here each has a run, in
 * the wave's own copy. The memory that the driver provided must still be there. */
static void access_scratch(Wave *wave, const VectorAccess *access, uint64_t base,
                           uint32_t scalar_offset)
{
    MemoryWindow window = {.bytes = wave->scratch.bytes, .size = wave->scratch.size};
    uint32_t each = (uint32_t)wave->scratch.size / wave->size;
    set_offsets(wave, access, scalar_offset, &window);
    for (uint64_t lanes = window.lanes; lanes;) {
        unsigned lane = take_lane(&lanes);
        if (window.offsets[lane] >= each || access->bytes > each - window.offsets[lane]) {
            wave_fault(wave, "the address is outside the lane's scratch memory");
            return;
        }
        window.offsets[lane] += lane * each;
    }
    if (window.lanes && !space_bytes(wave->space, base, wave->scratch.size))
        wave_fault(wave, "nothing is mapped at the address of scratch memory");
    else
        perform(wave, access, NULL, &window);
}

static void run_scratch(Wave *wave, const void *detail)
{
    const VectorAccess *access = detail;
    access_scratch(wave, access, wave_pair(wave, REGISTER_FLAT_SCRATCH),
                   (uint32_t)wave_read(wave, &access->scalar_part));
}

/* Before GFX9 scratch memory has a descriptor too, the only one with ADD_TID_ENABLE. */
WHOLE_REGISTERS static void run_buffer(Wave *wave, const void *detail)
{
    enum { ADD_TID_ENABLE = 1 << 23 };
    const VectorAccess *access = detail;
    uint32_t scalar_offset = (uint32_t)wave_read(wave, &access->scalar_part);
    if (wave->sgprs[access->descriptor + 3] & ADD_TID_ENABLE) {
        access_scratch(wave, access, wave_pair(wave, access->descriptor),
                       scalar_offset / wave->size);
        return;
    }
    DescribedBuffer buffer = read_descriptor(wave, access->descriptor);
    MemoryWindow window;
    window.bytes = buffer.bytes;
    window.size = buffer.mapped;
    set_offsets(wave, access, scalar_offset, &window);
    for (uint64_t lanes = buffer.mapped < buffer.size ? window.lanes : 0; lanes;)
        if (reaches_unmapped(&buffer, window.offsets[take_lane(&lanes)], access->bytes))
            wave_fault(wave, UNMAPPED);
    perform(wave, access, buffer.region, &window);
}

/* The lanes whose accesses lie wholly within the 4 GiB of the region from `start`. */
static void open_region(const Region *region, uint64_t start, const uint64_t *addresses,
                        uint64_t lanes, unsigned bytes, MemoryWindow *window)
{
    window->bytes = region->bytes + (start - region->address);
    window->size = MIN(region->address + region->size - start, UINT32_MAX);
    window->lanes = 0;
    while (lanes) {
        unsigned lane = take_lane(&lanes);
        uint64_t offset = addresses[lane] - start;
        window->offsets[lane] = (uint32_t)offset;
        window->lanes |= (uint64_t)(offset < window->size && bytes <= window->size - offset)
                         << lane;
    }
}

/* One pass for each buffer that the lanes point into. A load may overwrite their addresses. */
WHOLE_REGISTERS static void run_global(Wave *wave, const void *detail)
{
    const VectorAccess *access = detail;
    uint64_t addresses[WAVE_LANES],
        common = wave_read(wave, &access->scalar_part) + (uint64_t)access->offset;
    for (size_t lane = 0; lane < WAVE_LANES; lane++) {
        uint64_t high = access->lane_words == 2 ? wave->vgprs[access->lane_part + 1][lane] : 0;
        addresses[lane] = gpu_address(common + (high << 32 | wave->vgprs[access->lane_part][lane]));
    }
    for (uint64_t lanes = wave_exec(wave); lanes;) {
        uint64_t first = addresses[__builtin_ctzll(lanes)];
        if (!space_bytes(wave->space, first, access->bytes)) {
            wave_fault(wave, UNMAPPED);
            return;
        }
        const Region *region = space_find(wave->space, first);
        MemoryWindow window;
        open_region(region, first - MIN(first - region->address, INT32_MAX), addresses, lanes,
                    access->bytes, &window);
        perform(wave, access, region, &window);
        lanes &= ~window.lanes;
    }
}

/* Takes a name in the manner of any generation: "smin", "fmin_x2", "min_i64". */
static const AtomicKind *find_memory_atomic(Decoder *decoder, const char *name, unsigned *words)
{
    *words = ends_with(name, "_x2") ? 2 : 1;
    int length = (int)(strlen(name) - (*words == 2 ? strlen("_x2") : 0));
    const AtomicKind *atomic = find_atomic(
        *name == 'f' ? arena_printf(decoder->arena, "%.*s_f%u", length - 1, name + 1, 32 * *words)
                     : arena_printf(decoder->arena, "%.*s", length, name));
    const AtomicKind *typed = find_typed_atomic(name, words);
    return typed ? typed : atomic;
}

/* Reads "load_dword" or "atomic_add". */
static bool find_action(Decoder *decoder, const char *name, VectorAccess *access)
{
    const char *rest = after_prefix(name, "atomic_");
    if (rest) {
        const char *policy = instruction_modifier(decoder->instruction, "th");
        access->action = UPDATES;
        access->atomic.atomic = find_memory_atomic(decoder, rest, &access->atomic.words);
        access->atomic.returns = instruction_modifier(decoder->instruction, "glc") ||
                                 (policy && ends_with(policy, "_RETURN"));
        access->bytes = 4 * access->atomic.words;
        return access->atomic.atomic;
    }
    access->action = starts_with(name, "load_") ? LOADS : STORES;
    rest = after_prefix(name, access->action == LOADS ? "load_" : "store_");
    access->format = rest ? find_format(rest) : NULL;
    access->bytes = access->format ? access->format->bytes : 0;
    return access->format;
}

/* An atomic's registers hold the new value, and then any expected one. */
static void take_data_to_write(Decoder *decoder, VectorAccess *access)
{
    AtomicAccess *atomic = &access->atomic;
    if (access->action == STORES) {
        access->data = take_data(decoder, access->format, 1, ROLE_READ);
    } else if (access->action == UPDATES) {
        unsigned extra = atomic->atomic->compares ? atomic->words : 0;
        atomic->data = take_vgprs(decoder, atomic->words + extra, ROLE_READ);
        atomic->expected = atomic->data + extra;
    }
}

static bool take_off(Decoder *decoder)
{
    return strcmp(peek_operand(decoder)->text, "off") == 0 && take_operand(decoder);
}

static void take_lane_part(Decoder *decoder, VectorAccess *access, unsigned most_words)
{
    if (take_off(decoder))
        return;
    access->lane_words = peek_operand(decoder)->count == 2 ? most_words : 1;
    access->lane_part = take_vgprs(decoder, access->lane_words, ROLE_READ);
}

/* "data, offset, descriptor, scalar offset". An atomic's result replaces its data. */
static void take_buffer_operands(Decoder *decoder, VectorAccess *access)
{
    if (access->action == LOADS)
        access->data = take_data(decoder, access->format, 1, ROLE_WRITE);
    take_data_to_write(decoder, access);
    access->atomic.result = access->atomic.data;
    if (access->atomic.returns)
        note_use(decoder, USE_VGPR + access->atomic.result, access->atomic.words, ROLE_WRITE);
    take_lane_part(decoder, access, 1);
    if ((take_modifier(decoder, "offen") != NULL) != access->lane_words)
        decoder_fail(decoder, "unknown addressing mode");
    access->descriptor = take_sgprs(decoder, 4, ROLE_READ);
    access->scalar_part = take_scalar(decoder, DATA_U32);
}

/* "result, lane's address, data, scalar address", of which each kind has some. */
static void take_flat_operands(Decoder *decoder, VectorAccess *access)
{
    bool scratch = starts_with(decoder->name, "scratch_");
    if (access->action == LOADS)
        access->data = take_data(decoder, access->format, 1, ROLE_WRITE);
    if (access->atomic.returns)
        access->atomic.result = take_vgprs(decoder, access->atomic.words, ROLE_WRITE);
    take_lane_part(decoder, access, scratch ? 1 : 2);
    take_data_to_write(decoder, access);
    if (!starts_with(decoder->name, "flat_") && !take_off(decoder))
        access->scalar_part = take_scalar(decoder, scratch ? DATA_U32 : DATA_U64);
    if (!scratch && !access->lane_words)
        decoder_fail(decoder, "unknown addressing mode");
}

/* RADV gives FLAT only the addresses of buffers, never those of LDS or scratch memory. */
static const struct {
    const char *prefix;
    void (*run)(Wave *wave, const void *detail);
    void (*take_operands)(Decoder *decoder, VectorAccess *access);
} segments[] = {
    {"buffer_", run_buffer, take_buffer_operands},
    {"global_", run_global, take_flat_operands},
    {"flat_", run_global, take_flat_operands},
    {"scratch_", run_scratch, take_flat_operands},
};

/* ACO stores 64 bits in one piece through a typed buffer instruction, with a format that converts
 * nothing. */
static void rename_plain_typed_access(Decoder *decoder)
{
    const char *format = instruction_modifier(decoder->instruction, "format");
    bool plain = same_text(format, "[BUF_FMT_32_32_UINT]") ||
                 same_text(format, "[BUF_DATA_FORMAT_32_32,BUF_NUM_FORMAT_UINT]");
    bool loads = decoder_is(decoder, "tbuffer_load_format_xy");
    if (plain && (loads || decoder_is(decoder, "tbuffer_store_format_xy")) &&
        take_modifier(decoder, "format"))
        snprintf(decoder->name, sizeof decoder->name, "buffer_%s_b64", loads ? "load" : "store");
}

bool decode_vector_memory(Decoder *decoder)
{
    rename_plain_typed_access(decoder);
    for (size_t i = 0; i < COUNT_OF(segments); i++) {
        const char *rest = after_prefix(decoder->name, segments[i].prefix);
        VectorAccess access = {0};
        if (!rest || !find_action(decoder, rest, &access))
            continue;
        segments[i].take_operands(decoder, &access);
        access.offset = take_signed_offset(decoder);
        take_cache_policy(decoder);
        *(VectorAccess *)step_detail(decoder, segments[i].run, sizeof access) = access;
        return true;
    }
    return false;
}
