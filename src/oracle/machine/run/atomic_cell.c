#include "oracle/machine/run/atomic_cell.h"

#include "oracle/machine/datum.h"
#include "oracle/machine/floats/scan.h"
#include "oracle/machine/run/ordering.h"
#include "oracle/machine/run/registers.h"

#include <stdlib.h>

typedef struct AtomicEntry {
    Access access; /* `found` means nothing unless it was recorded */
    Datum operand;
    uint32_t site, invocation;
    bool recorded, writes;
    struct AtomicEntry *next; /* the one before */
} AtomicEntry;

/* Either zero of a float is one value here. Returns false if the value isn't known. */
static bool known_bits(Scalar scalar, Datum datum, uint64_t *bits)
{
    uint64_t magnitude = scalar_top_bit(scalar) - 1;
    uint64_t high = datum.certainty == VALUE_RANGE ? datum.high : datum.bits;
    bool zero = scalar_is_float(scalar) && !((datum.bits | high) & magnitude);
    *bits = zero ? 0 : datum.bits;
    return datum.certainty == VALUE_EXACT || (datum.certainty == VALUE_RANGE && zero);
}

static uint64_t value_key(const AtomicCell *cell, uint64_t bits)
{
    const Storage *storage = cell->place.storage;
    return mix_keys(mix_keys((uintptr_t)storage + cell->place.offset * 4096, storage->era), bits);
}

static void note_value(MachineState *state, const AtomicCell *cell, uint64_t bits)
{
    if (state->results && state->machine->fenced[cell->place.storage->class])
        key_counts_add(state, &state->values_left, value_key(cell, bits), 1);
}

bool atomic_cell_has_held(MachineState *state, const AtomicCell *cell, uint64_t bits)
{
    if (cell->blind_combine || cell->open || scalar_is_float(cell->scalar))
        return true;
    return key_counts_add(state, &state->values_left, value_key(cell, bits), 0) != 0;
}

static unsigned granule_count(StoragePlace place)
{
    return granules_in(place.storage, place.bytes);
}

static AtomicCell *open_cell(SubgroupRun *sub, const MicroOp *op, StoragePlace place,
                             Granule *granules)
{
    MachineState *state = sub->state;
    for (unsigned i = 0; i < granule_count(place); i++)
        if (granules[i].atomic)
            atomic_cell_close(state, granules[i].atomic);
    AtomicCell *cell = state->spare_cells;
    if (cell)
        state->spare_cells = cell->next;
    else if (!(cell = state_alloc(state, 1, sizeof *cell)))
        return NULL;
    AtomicCell **list = place.storage->class == MEMORY_SHARED ? &sub->workgroup->shared_cells
                                                              : &state->buffer_cells;
    Datum first = storage_read(sub, op, place);
    *cell = (AtomicCell){place,
                         .scope = SAME_DISPATCH,
                         .first = first,
                         .current = first,
                         .scalar = op->scalar,
                         .commutes = true,
                         .advice = first.advice,
                         .next = *list,
                         .link = list};
    if (*list)
        (*list)->link = &cell->next;
    *list = cell;
    for (unsigned i = 0; i < granule_count(place); i++)
        granules[i].atomic = cell;
    note_value(state, cell, first.bits);
    return cell;
}

/* Whether a barrier has come after all that can ever be unordered with the cell's accesses. */
static bool is_past(const SubgroupRun *sub, const AtomicCell *cell)
{
    const MachineState *state = sub->state;
    bool one_workgroup = cell->place.storage->class == MEMORY_SHARED ||
                         state->invocation_count == machine_local_count(state->machine);
    return one_workgroup && cell->accesses.agent &&
           cell->accesses.time < sub->workgroup->barrier_time;
}

AtomicCell *atomic_cell_at(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                           Distance scope)
{
    Granule *granules = storage_granule(sub->state, place.storage, place.offset);
    if (!granules)
        return NULL;
    AtomicCell *cell = granules->atomic;
    if (!cell || cell->place.offset != place.offset || cell->place.bytes != place.bytes ||
        is_past(sub, cell))
        cell = open_cell(sub, op, place, granules);
    if (!cell)
        return NULL;
    if (!granules->by_atomics) {
        check_for_race(sub, op, lane, place, "atomically accesses", granules->write, "writes");
        if (!cell->advice)
            cell->advice = check_visibility(sub, op, lane, place.storage, granules);
    }
    /* Atomics are atomic only within their scope (Vulkan, Memory Model, Atomic Operation). */
    cell->scope = MIN(cell->scope, scope);
    if (cell->writes.agent && distance_to(sub, lane, cell->writes.agent) > cell->scope)
        check_for_race(sub, op, lane, place, "atomically accesses", cell->writes,
                       "changes with too narrow a scope");
    return cell;
}

static bool is_identity(const AtomicRequest *request)
{
    return request->action == ATOMIC_COMBINE && !scalar_is_float(request->scalar) &&
           request->operand.certainty == VALUE_EXACT &&
           request->operand.bits == combiner_identity(request->combiner, request->scalar);
}

static RemarkId why_inexact(SubgroupRun *sub, const MicroOp *op, Datum datum)
{
    return datum.certainty == VALUE_UNSPECIFIED ? (RemarkId)datum.high : remark_on_range(sub, op);
}

/* What the request leaves if it finds that. */
static Datum outcome(SubgroupRun *sub, const MicroOp *op, const AtomicRequest *request, Datum found)
{
    if (request->action == ATOMIC_LOAD || request->action == ATOMIC_EXCHANGE)
        return request->action == ATOMIC_LOAD ? found : request->operand;
    if (scalar_is_float(request->scalar))
        return combine_float_datums(sub->state, op->site, request->scalar, request->combiner,
                                    (Datum[]){found, request->operand}, 2);
    Datum second = request->action == ATOMIC_COMBINE ? request->operand : request->comparator;
    if (found.certainty != VALUE_EXACT || second.certainty != VALUE_EXACT)
        return unspecified_datum(why_inexact(sub, op, found.certainty ? found : second));
    if (request->action == ATOMIC_COMPARE_EXCHANGE)
        return found.bits == second.bits ? request->operand : found;
    return exact_datum(
        access_combine(request->scalar, request->combiner, second.bits, found.bits).left);
}

static void note_change(AtomicCell *cell, Agent agent, const AtomicRequest *request)
{
    bool exchange = request->action == ATOMIC_EXCHANGE;
    if (!cell->changed) {
        cell->changed = true;
        cell->first_writer = agent;
        cell->scalar = request->scalar;
        cell->combiner = request->combiner;
        cell->stored = request->operand;
    }
    bool signs_matter = combiner_kind(request->combiner) == COMBINER_EXTREME ||
                        scalar_is_float(request->scalar) || scalar_is_float(cell->scalar);
    cell->several_writers |= agent != cell->first_writer;
    cell->commutes &= request->action != ATOMIC_COMPARE_EXCHANGE &&
                      request->combiner == cell->combiner &&
                      (!signs_matter || request->scalar == cell->scalar) &&
                      (!exchange || (request->operand.certainty == VALUE_EXACT &&
                                     cell->stored.certainty == VALUE_EXACT &&
                                     request->operand.bits == cell->stored.bits));
    if (!request->recorded)
        *(exchange ? &cell->blind_exchange : &cell->blind_combine) = true;
}

static void add_entry(SubgroupRun *sub, const MicroOp *op, unsigned lane, AtomicCell *cell,
                      const AtomicRequest *request, bool writes)
{
    MachineState *state = sub->state;
    bool for_sum = writes && scalar_is_float(request->scalar) && request->action == ATOMIC_COMBINE;
    bool for_order = state->results && (request->recorded || request->action == ATOMIC_EXCHANGE);
    if (!for_sum && !for_order)
        return;
    AtomicEntry *entry = state->spare_entries;
    if (entry)
        state->spare_entries = entry->next;
    else if (!(entry = state_alloc(state, 1, sizeof *entry)))
        return;
    *entry = (AtomicEntry){.operand = request->operand,
                           .site = op->site,
                           .invocation = sub->lanes[lane].invocation,
                           .recorded = request->recorded != NULL,
                           .writes = writes,
                           .next = cell->entries};
    cell->entries = entry;
    cell->entry_count++;
    if (!for_order)
        return;
    Datum found = exact_datum(request->recorded ? request->recorded->bits[0] : 0);
    known_bits(request->scalar, found, &entry->access.found);
    if (known_bits(request->scalar, outcome(sub, op, request, found), &entry->access.left))
        note_value(state, cell, entry->access.left);
    else
        cell->blind_combine = true;
}

static RemarkId remark_on_order(MachineState *state, uint32_t site, const char *verb)
{
    return remark(state, site, REMARK_ATOMIC_ORDER, "%s what depends on the order of atomics",
                  verb);
}

Datum atomic_cell_apply(SubgroupRun *sub, const MicroOp *op, unsigned lane, AtomicCell *cell,
                        const AtomicRequest *request)
{
    MachineState *state = sub->state;
    Agent agent = agent_of(sub, lane);
    bool writes = request->action != ATOMIC_LOAD && !is_identity(request);
    Datum found = cell->current;
    cell->first_agent = cell->first_agent ? cell->first_agent : agent;
    cell->several_agents |= agent != cell->first_agent;
    cell->used |= request->used;
    mark_access(sub, lane, op->site, &cell->accesses);
    if (writes) {
        const Granule *granule = storage_peek_granule(cell->place.storage, cell->place.offset);
        check_for_race(sub, op, lane, cell->place, "atomically changes", granule->read, "reads");
        mark_access(sub, lane, op->site, &cell->writes);
        note_change(cell, agent, request);
        cell->current = outcome(sub, op, request, found);
        cell->advice = MAX(cell->advice, MAX(request->operand.advice, request->comparator.advice));
    }
    if (writes && lanes_have(sub->unsure, lane) && !cell->open) {
        cell->open = sub->lanes[lane].doubt;
        sub->doubts++;
    }
    add_entry(sub, op, lane, cell, request, writes);
    if (state->machine->fenced[cell->place.storage->class])
        order_atomic(sub, lane, writes, &cell->released);

    /* No order can be checked of floats that may be NaN or infinite, so nothing vouches for this.
     */
    bool unchecked =
        scalar_is_float(request->scalar) && cell->current.certainty == VALUE_UNSPECIFIED;
    if (request->recorded)
        return (Datum){request->recorded->bits[0],
                       .advice = unchecked ? (RemarkId)cell->current.high : 0};
    if (request->used && (state->results || state->dispatch.any_atomic_order))
        return unspecified_datum(remark_on_order(state, op->site, "gets"));
    found.advice = cell->advice;
    return cell->open ? unspecified_datum(cell->open) : found;
}

/* Floats that are summed in another order may round otherwise. */
static Datum combined_floats(MachineState *state, const AtomicCell *cell, Arena *arena)
{
    Datum *operands = ARENA_NEW(arena, Datum, cell->entry_count + 1);
    size_t count = 0;
    operands[count++] = cell->first;
    for (const AtomicEntry *entry = cell->entries; entry; entry = entry->next)
        if (entry->writes)
            operands[count++] = entry->operand;
    return combine_float_datums(state, cell->writes.site, cell->scalar, cell->combiner, operands,
                                count);
}

static void report_stray(MachineState *state, const AtomicCell *cell, const AtomicEntry *entry)
{
    char found[SCALAR_TEXT_SIZE];
    const char *message = arena_printf(
        state->arena,
        "the atomic at %s gave invocation %u the value %s, which no order of the %zu on byte %zu "
        "of %s leaves for it",
        site_name(state->machine, entry->site).text, entry->invocation,
        scalar_format(cell->scalar, entry->access.found, false, found), cell->entry_count,
        cell->place.offset, cell->place.storage->name);
    contradict(state, entry->site, cell->advice, "shader.atomic-order",
               (Verdict){.lanes = cell->entry_count, .rule = serial_rule, .message = message});
}

static int compare_words(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* Where some stores went unrecorded, each result must at least be a value that was there. */
static void check_values(MachineState *state, const AtomicCell *cell, uint64_t first, Arena *arena)
{
    uint64_t *held = ARENA_NEW(arena, uint64_t, cell->entry_count + 1);
    size_t count = 0;
    held[count++] = first;
    for (const AtomicEntry *entry = cell->entries; entry; entry = entry->next)
        if (entry->writes && (!entry->recorded || entry->access.left != entry->access.found))
            held[count++] = entry->access.left;
    qsort(held, count, sizeof *held, compare_words);
    for (const AtomicEntry *entry = cell->entries; entry; entry = entry->next)
        if (entry->recorded &&
            !bsearch(&entry->access.found, held, count, sizeof *held, compare_words)) {
            report_stray(state, cell, entry);
            return;
        }
}

/* Returns the last value. In any order each other value is found as often as it is left, so they
 * cancel out of an exclusive or. */
static uint64_t check_order(MachineState *state, const AtomicCell *cell, uint64_t first,
                            Arena *arena)
{
    Access *accesses = ARENA_NEW(arena, Access, cell->entry_count);
    History history = {first, first, accesses};
    for (const AtomicEntry *entry = cell->entries; entry; entry = entry->next) {
        accesses[history.count++] = entry->access;
        history.last ^= entry->access.found ^ entry->access.left;
    }
    Ordering ordering = find_order(orderer_new(arena, history.count), history);
    const AtomicEntry *stray = cell->entries;
    for (size_t i = 0; !ordering.explained && stray->next && !ordering.stray[i]; i++)
        stray = stray->next;
    if (!ordering.explained)
        report_stray(state, cell, stray);
    return history.last;
}

static Datum last_value(MachineState *state, const AtomicCell *cell, Arena *arena)
{
    if (cell->open)
        return unspecified_datum(cell->open);
    bool combines_floats = scalar_is_float(cell->scalar) && cell->commutes && cell->combiner;
    Datum last = combines_floats ? combined_floats(state, cell, arena) : cell->current;
    uint64_t first, bits;
    /* A driver may sum floats in a tree, so only sums that are exact in any order must chain. */
    bool checkable = state->results && cell->entries && !cell->blind_combine &&
                     known_bits(cell->scalar, cell->first, &first) &&
                     (!combines_floats || known_bits(cell->scalar, last, &bits));
    if (checkable && !cell->blind_exchange)
        return exact_datum(check_order(state, cell, first, arena));
    if (checkable)
        check_values(state, cell, first, arena);
    bool own_order = cell->used && !state->results && !state->dispatch.any_atomic_order;
    state->run->chose_atomic_order |= own_order && cell->changed && cell->several_agents;
    if (cell->commutes || !cell->several_writers || own_order)
        return last;
    return unspecified_datum(remark_on_order(state, cell->writes.site, "leaves"));
}

void atomic_cell_close(MachineState *state, AtomicCell *cell)
{
    Arena arena = {0};
    Datum last = last_value(state, cell, &arena);
    arena_free(&arena);
    last.advice = cell->advice;
    if (cell->changed)
        storage_poke(state, cell->place,
                     datum_as_stored(state, cell->writes.site, cell->scalar, last));
    Granule *granules = storage_granule(state, cell->place.storage, cell->place.offset);
    for (unsigned i = 0; i < granule_count(cell->place); i++) {
        granules[i].atomic = NULL;
        if (cell->changed) {
            granules[i].write = cell->writes;
            granules[i].by_atomics = true;
        }
    }
    while (cell->entries) {
        AtomicEntry *entry = cell->entries;
        cell->entries = entry->next;
        entry->next = state->spare_entries;
        state->spare_entries = entry;
    }
    *cell->link = cell->next;
    if (cell->next)
        cell->next->link = cell->link;
    cell->next = state->spare_cells;
    state->spare_cells = cell;
}

void atomic_cells_close(MachineState *state, AtomicCell **list)
{
    while (*list)
        atomic_cell_close(state, *list);
}
