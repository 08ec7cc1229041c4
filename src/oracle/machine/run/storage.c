#include "oracle/machine/run/storage.h"

#include "oracle/machine/run/ceiling.h"
#include "oracle/machine/run/ordering.h"
#include "oracle/machine/run/registers.h"

bool storage_open(MachineState *state, Storage *storage, MemoryUse use)
{
    bool shared = storage->class == MEMORY_SHARED;
    if (!use.written && !shared)
        return true;
    void *(*allocate)(MachineState *, size_t, size_t) = shared ? state_alloc : state_keep;
    storage->granule_shift = use.narrowest == 1 ? 0 : use.narrowest == 2 ? 1 : 2;
    size_t page_count = (storage->size >> storage->granule_shift) / PAGE_GRANULES + 1;
    uint8_t *changed = allocate(state, storage->size, 1);
    GranulePage **pages = allocate(state, page_count, sizeof *pages);
    if (!changed || !pages)
        return false;
    if (!shared && storage->size)
        memcpy(changed, storage->bytes, storage->size);
    storage->bytes = storage->changed = changed;
    storage->pages = pages;
    return true;
}

Granule *storage_granule(MachineState *state, Storage *storage, size_t offset)
{
    size_t index = offset >> storage->granule_shift;
    GranulePage **page = &storage->pages[index / PAGE_GRANULES];
    if (!*page) {
        *page =
            (storage->class == MEMORY_SHARED ? state_alloc : state_keep)(state, 1, sizeof **page);
        if (!*page)
            return NULL;
        (*page)->era = storage->era;
    } else if ((*page)->era != storage->era) {
        memset(*page, 0, sizeof **page);
        (*page)->era = storage->era;
    }
    return &(*page)->granules[index % PAGE_GRANULES];
}

const Granule *storage_peek_granule(const Storage *storage, size_t offset)
{
    size_t index = offset >> storage->granule_shift;
    const GranulePage *page = storage->pages ? storage->pages[index / PAGE_GRANULES] : NULL;
    return page && page->era == storage->era ? &page->granules[index % PAGE_GRANULES] : NULL;
}

Datum storage_peek(const Storage *storage, size_t offset, unsigned bytes)
{
    Datum datum = {storage_bits(storage, offset, bytes)};
    if (storage->spoiled)
        return unspecified_datum(storage->spoiled);
    const Granule *granules = storage_peek_granule(storage, offset);
    if (!granules)
        return storage->starts_undefined ? unspecified_datum(0) : datum;
    unsigned count = granules_in(storage, bytes), ranged = 0;
    for (unsigned i = 0; i < count; i++) {
        const Granule *granule = &granules[i];
        if (granule->certainty == VALUE_UNSPECIFIED)
            return unspecified_datum(granule->high);
        if (granule->certainty == VALUE_RANGE ? granule->bytes != bytes
                                              : !granule->bytes && storage->starts_undefined)
            return unspecified_datum(0);
        ranged += granule->certainty == VALUE_RANGE;
        datum.high |= (uint64_t)granule->high << (8 * i << storage->granule_shift);
        datum.advice = granule->advice ? granule->advice : datum.advice;
    }
    datum.certainty = ranged ? VALUE_RANGE : VALUE_EXACT;
    return ranged && ranged < count ? unspecified_datum(0) : datum;
}

void storage_poke(MachineState *state, StoragePlace place, Datum datum)
{
    Storage *storage = place.storage;
    Granule *granules = storage_granule(state, storage, place.offset);
    bool open = datum.certainty == VALUE_UNSPECIFIED;
    uint64_t bits = open ? 0 : datum.bits, high = datum.certainty == VALUE_EXACT ? 0 : datum.high;
    memcpy(storage->changed + place.offset, &bits, place.bytes);
    unsigned width = 8u << storage->granule_shift;
    for (unsigned i = 0; granules && i < granules_in(storage, place.bytes); i++) {
        granules[i].high = (uint32_t)(open ? high : high >> i * width & ((1ull << width) - 1));
        granules[i].advice = datum.advice & 0xffffff;
        granules[i].certainty = datum.certainty & 3;
        granules[i].bytes = place.bytes & 15;
    }
}

bool storage_next_span(const Storage *storage, StorageSpan *span)
{
    size_t offset = span->offset + span->bytes;
    if (offset >= storage->size)
        return false;
    const Granule *granule = storage_peek_granule(storage, offset);
    size_t step = (size_t)1 << storage->granule_shift;
    *span = (StorageSpan){offset, step, granule && granule->bytes};
    size_t page = step * PAGE_GRANULES;
    if (!granule)
        span->bytes = storage->pages ? page - offset % page : storage->size;
    /* Narrower stores may since have cut into a scalar. */
    bool whole = span->written && offset % granule->bytes == 0;
    for (unsigned i = 1; whole && i < granules_in(storage, granule->bytes); i++)
        whole = granule[i].bytes == granule->bytes;
    span->bytes = MIN(whole ? granule->bytes : span->bytes, storage->size - offset);
    return true;
}

Datum storage_read(SubgroupRun *sub, const MicroOp *op, StoragePlace place)
{
    Datum datum = storage_peek(place.storage, place.offset, place.bytes);
    if (datum.certainty != VALUE_UNSPECIFIED || datum.high)
        return datum;
    const Granule *granule = storage_peek_granule(place.storage, place.offset);
    if (granule && (granule->bytes || !place.storage->starts_undefined))
        return unspecified_datum(remark_on_range(sub, op));
    return unspecified_datum(remark(sub->state, op->site, REMARK_UNINITIALISED,
                                    "reads byte %zu of %s before anything is stored there",
                                    place.offset, place.storage->name));
}

Storage *storage_of_variable(SubgroupRun *sub, uint64_t pointer)
{
    MachineState *state = sub->state;
    uint64_t number = (pointer & ~POINTER_OUT_OF_RANGE) >> POINTER_VARIABLE_SHIFT;
    if (number >= state->machine->variable_count)
        return NULL;
    const MachineVariable *variable = &state->machine->variables[number];
    return variable->home == HOME_BUFFER   ? &state->buffers[variable->index]
           : variable->home == HOME_SHARED ? &sub->workgroup->shared[variable->index]
           : variable->home == HOME_PUSH   ? &state->push
                                           : NULL;
}

static Storage *storage_at_address(MachineState *state, uint64_t address)
{
    for (size_t i = 0; i < state->dispatch.buffer_count; i++) {
        Storage *buffer = &state->buffers[i];
        if (buffer->address && address - buffer->address < buffer->size)
            return buffer;
    }
    return NULL;
}

void stop_for_index(SubgroupRun *sub, const MicroOp *op, unsigned lane, const char *name)
{
    stop_run(sub->state,
             remark(sub->state, op->site, REMARK_OUT_OF_RANGE,
                    "uses the index %d, which is out of range, in %s (invocation %u)",
                    (int32_t)reg(sub, op->in[0])->bits[lane], name, sub->lanes[lane].invocation));
}

static void stop_for_place(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                           const char *verb)
{
    MachineState *state = sub->state;
    uint64_t pointer = reg(sub, op->in[0])->bits[lane];
    unsigned invocation = sub->lanes[lane].invocation;
    const Storage *storage = place.storage;
    if (!storage)
        stop_run(state, remark(state, op->site, REMARK_OUT_OF_RANGE,
                               "%s the address 0x%llx, which is in no buffer (invocation %u)", verb,
                               (unsigned long long)pointer + op->number, invocation));
    else if (!(op->flags & ACCESS_BY_ADDRESS) && pointer & POINTER_OUT_OF_RANGE)
        stop_for_index(sub, op, lane, storage->name);
    else if (place.offset + place.bytes > storage->size)
        stop_run(state, remark(state, op->site, REMARK_OUT_OF_RANGE,
                               "%s byte %zu of %s, which has %zu (invocation %u)", verb,
                               place.offset, storage->name, storage->size, invocation));
    else
        stop_run(state, remark(state, op->site, REMARK_UNDEFINED,
                               "%s %u bytes at byte %zu of %s, which is misaligned or read-only",
                               verb, place.bytes, place.offset, storage->name));
}

StoragePlace storage_locate(SubgroupRun *sub, const MicroOp *op, unsigned lane, bool writes)
{
    uint64_t pointer = reg(sub, op->in[0])->bits[lane];
    StoragePlace place = {.bytes = scalar_info[op->scalar].bytes};
    bool astray = false;
    if (op->flags & ACCESS_BY_ADDRESS) {
        place.storage = storage_at_address(sub->state, pointer + op->number);
        place.offset = place.storage ? pointer + op->number - place.storage->address : 0;
    } else {
        place.storage = storage_of_variable(sub, pointer);
        place.offset = (uint32_t)pointer + op->number;
        astray = pointer & POINTER_OUT_OF_RANGE;
    }
    if (place.storage && !astray && place.offset + place.bytes <= place.storage->size &&
        !(place.offset & (place.bytes - 1)) && (!writes || place.storage->pages))
        return place;
    stop_for_place(sub, op, lane, place, writes ? "writes" : "reads");
    return (StoragePlace){0};
}

static void spoil(SubgroupRun *sub, Storage *storage, RemarkId why)
{
    if (storage && storage->pages && !storage->spoiled) {
        storage->spoiled = why;
        sub->doubts++;
    }
}

static bool stays_in_range(SubgroupRun *sub, const MicroOp *op, unsigned lane)
{
    uint64_t furthest = reg_ceiling(sub, reg(sub, op->in[0]), lane, SCALAR_U64);
    if (op->flags & ACCESS_BY_ADDRESS || furthest & POINTER_OUT_OF_RANGE)
        return false;
    /* Registers hold only sized arrays, against which each index has been checked. */
    const Storage *storage = storage_of_variable(sub, furthest);
    return !storage ||
           (uint32_t)furthest + op->number + scalar_info[op->scalar].bytes <= storage->size;
}

RemarkId storage_wild_access(SubgroupRun *sub, const MicroOp *op, unsigned lane, bool writes)
{
    MachineState *state = sub->state;
    Reg *pointer = reg(sub, op->in[0]);
    RemarkId why = reg_why_inexact(sub, op, pointer, lane);
    if (!stays_in_range(sub, op, lane))
        remark_matters(state, remark(state, op->site, REMARK_ADDRESS,
                                     "uses an unspecified index or address, which may be out of "
                                     "range, because %s",
                                     state->remarks[why - 1].text));
    if (!writes)
        return why;
    Storage *storage =
        op->flags & ACCESS_BY_ADDRESS ? NULL : storage_of_variable(sub, pointer->bits[lane]);
    spoil(sub, storage, why);
    for (size_t i = 0; op->flags & ACCESS_ANY_BUFFER && i < state->dispatch.buffer_count; i++)
        spoil(sub, &state->buffers[i], why);
    return why;
}

void stop_for_race(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                   const char *verb, AccessMark other, const char *other_verb)
{
    static const char *const others[] = {"", "another lane of its subgroup",
                                         "another subgroup of its workgroup", "another workgroup"};
    MachineState *state = sub->state;
    Distance distance = MAX(distance_to(sub, lane, other.agent), (Distance)other.spread);
    stop_run(state,
             remark(state, op->site, REMARK_RACE,
                    "has a data race: invocation %u %s byte %zu of %s, which %s %s in %s, "
                    "and nothing orders the two",
                    sub->lanes[lane].invocation, verb, place.offset, place.storage->name,
                    site_name(state->machine, other.site).text, other_verb, others[distance]));
}

void check_for_race(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                    const char *verb, AccessMark other, const char *other_verb)
{
    if (other.agent && !happened_before(sub, lane, other))
        stop_for_race(sub, op, lane, place, verb, other, other_verb);
}

/* A control barrier orders execution. The write must also be made available and visible, which
 * takes a memory barrier and, for a buffer, a coherent variable (Vulkan, Memory Model). */
RemarkId check_visibility(SubgroupRun *sub, const MicroOp *op, unsigned lane,
                          const Storage *storage, const Granule *granule)
{
    AccessMark write = granule->write;
    if (!write.agent || (write.agent == agent_of(sub, lane) && !write.spread))
        return 0;
    bool coherent = storage->class == MEMORY_SHARED || op->flags & ACCESS_COHERENT;
    if (coherent && was_published(sub, lane, write, storage->class))
        return 0;
    return remark(sub->state, op->site, REMARK_VISIBILITY,
                  "relies on seeing what another invocation stored in %s at %s, %s", storage->name,
                  site_name(sub->state->machine, write.site).text,
                  coherent ? "with no memory barrier for it" : "though it is not coherent");
}
