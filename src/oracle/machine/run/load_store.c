#include "oracle/machine/run/load_store.h"

#include "oracle/machine/run/atomic_cell.h"
#include "oracle/machine/run/ordering.h"

/* A driver may take two variables for different memory, unless they are Aliased (SPV 2.18.2). */
static void check_aliasing(SubgroupRun *sub, const MicroOp *op, const Storage *storage,
                           AccessMark other)
{
    MachineState *state = sub->state;
    uint32_t view = state->machine->views[op->site], other_view = state->machine->views[other.site];
    if (other.agent && view && other_view && view != other_view)
        advise_everything(
            state, remark(state, op->site, REMARK_UNSETTLED,
                          "and %s reach one place in %s through two variables that are not Aliased",
                          site_name(state->machine, other.site).text, storage->name));
}

/* An ordinary access ends a run of atomics. */
static void end_atomics(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                        bool writes, Granule *granule)
{
    AtomicCell *cell = granule->atomic;
    check_for_race(sub, op, lane, place, writes ? "writes" : "reads",
                   writes ? cell->accesses : cell->writes, "accesses atomically");
    atomic_cell_close(sub->state, cell);
}

Datum storage_load(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place)
{
    Storage *storage = place.storage;
    if (!storage->pages)
        return exact_datum(storage_bits(storage, place.offset, place.bytes));
    Granule *granules = storage_granule(sub->state, storage, place.offset);
    RemarkId advice = 0;
    for (unsigned i = 0; granules && i < granules_in(storage, place.bytes); i++) {
        Granule *granule = &granules[i];
        if (granule->atomic)
            end_atomics(sub, op, lane, place, false, granule);
        check_for_race(sub, op, lane, place, "reads", granule->write, "writes");
        check_aliasing(sub, op, storage, granule->write);
        advice = advice ? advice : check_visibility(sub, op, lane, storage, granule);
        mark_access(sub, lane, op->site, &granule->read);
    }
    Datum datum = storage_read(sub, op, place);
    datum.advice = datum.advice ? datum.advice : advice;
    return datum;
}

static bool same_datum(Datum a, Datum b)
{
    return a.certainty == b.certainty && a.bits == b.bits &&
           (a.certainty == VALUE_EXACT || a.high == b.high);
}

/* Strictly any two unordered writes race. But where they store one value, as when every lane stores
 * a reduction, no machine can leave another, and shaders rely on that. */
static Datum settle_writes(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                           AccessMark other, Datum datum)
{
    Datum held = storage_peek(place.storage, place.offset, place.bytes);
    sub->state->run->unordered_stores++;
    if ((held.certainty == VALUE_UNSPECIFIED || datum.certainty == VALUE_UNSPECIFIED) &&
        !sub->unsure)
        remark_matters(sub->state, remark(sub->state, op->site, REMARK_RACE,
                                          "may have a data race: it and %s store to byte %zu of %s "
                                          "in no order, and a value is unspecified",
                                          site_name(sub->state->machine, other.site).text,
                                          place.offset, place.storage->name));
    if (held.certainty == VALUE_UNSPECIFIED && held.high)
        return held;
    if (datum.certainty != VALUE_UNSPECIFIED && !same_datum(held, datum))
        stop_for_race(sub, op, lane, place, "writes", other, "gives another value");
    datum.advice = datum.advice ? datum.advice : held.advice;
    return datum;
}

/* An unsure lane may or may not store. */
static Datum doubt_store(SubgroupRun *sub, unsigned lane, StoragePlace place, Datum datum)
{
    Datum held = storage_peek(place.storage, place.offset, place.bytes);
    if (held.certainty != VALUE_UNSPECIFIED && same_datum(held, datum))
        return held.advice ? held : datum;
    sub->doubts += held.certainty != VALUE_UNSPECIFIED;
    return unspecified_datum(sub->lanes[lane].doubt);
}

void storage_store(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                   Datum datum)
{
    Granule *granules = storage_granule(sub->state, place.storage, place.offset);
    unsigned count = granules ? granules_in(place.storage, place.bytes) : 0;
    for (unsigned i = 0; i < count; i++)
        if (granules[i].atomic)
            end_atomics(sub, op, lane, place, true, &granules[i]);
    if (lanes_have(sub->unsure, lane))
        datum = doubt_store(sub, lane, place, datum);
    for (unsigned i = 0; i < count; i++) {
        Granule *granule = &granules[i];
        check_for_race(sub, op, lane, place, "writes", granule->read, "reads");
        check_aliasing(sub, op, place.storage, granule->read);
        check_aliasing(sub, op, place.storage, granule->write);
        if (!happened_before(sub, lane, granule->write)) {
            datum = settle_writes(sub, op, lane, place, granule->write, datum);
        } else {
            if (!datum.advice)
                datum.advice = check_visibility(sub, op, lane, place.storage, granule);
            granule->write.agent = 0;
        }
        mark_access(sub, lane, op->site, &granule->write);
        granule->by_atomics = false;
    }
    storage_poke(sub->state, place, datum);
}
