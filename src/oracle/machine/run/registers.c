#include "oracle/machine/run/registers.h"

void reg_make_unspecified(const SubgroupRun *sub, Reg *r, LaneMask lanes, RemarkId why)
{
    reg_make_exact(r, lanes);
    r->open |= lanes;
    FOR_EACH_LANE (lane, lanes)
        reg_high(sub, r)[lane] = why;
}

Datum reg_get(const SubgroupRun *sub, Reg *r, unsigned lane)
{
    Datum datum = {r->bits[lane], .advice = lanes_have(r->advisory, lane) ? r->advice : 0};
    if (lanes_have(r->open | r->ranged, lane)) {
        datum.certainty = lanes_have(r->open, lane) ? VALUE_UNSPECIFIED : VALUE_RANGE;
        datum.high = reg_high(sub, r)[lane];
    }
    return datum;
}

void reg_set(const SubgroupRun *sub, Reg *r, unsigned lane, Datum datum)
{
    LaneMask bit = lane_bit(lane);
    reg_make_exact(r, bit);
    r->bits[lane] = datum.bits;
    if (datum.certainty != VALUE_EXACT) {
        *(datum.certainty == VALUE_RANGE ? &r->ranged : &r->open) |= bit;
        reg_high(sub, r)[lane] = datum.high;
    }
    if (datum.advice)
        reg_advise(r, bit, datum.advice);
}

static inline void copy_plane(const SubgroupRun *sub, uint64_t *to, const uint64_t *from,
                              LaneMask lanes)
{
    if (lanes == sub->present)
        memcpy(to, from, sub->size * sizeof *to);
    else
        FOR_EACH_LANE (lane, lanes)
            to[lane] = from[lane];
}

void reg_copy(const SubgroupRun *sub, Reg *to, Reg *from, LaneMask lanes)
{
    if (to == from)
        return;
    reg_make_exact(to, lanes);
    copy_plane(sub, to->bits, from->bits, lanes);
    if ((from->open | from->ranged) & lanes) {
        to->open |= from->open & lanes;
        to->ranged |= from->ranged & lanes;
        copy_plane(sub, reg_high(sub, to), reg_high(sub, from), lanes);
    }
    if (from->computed & lanes) {
        to->computed |= from->computed & lanes;
        copy_plane(sub, reg_terms(sub, to), reg_terms(sub, from), lanes);
    }
    reg_advise(to, from->advisory & lanes, from->advice);
}

void reg_doubt(SubgroupRun *sub, Reg *r, LaneMask lanes)
{
    sub->doubts += (lanes & ~r->open) != 0;
    FOR_EACH_LANE (lane, lanes)
        reg_make_unspecified(sub, r, lane_bit(lane), sub->lanes[lane].doubt);
}

void reg_assign(SubgroupRun *sub, Reg *to, Reg *from, LaneMask lanes)
{
    LaneMask unsure = lanes & sub->unsure;
    reg_copy(sub, to, from, lanes & ~unsure);
    if (!unsure)
        return;
    LaneMask same = 0, inexact = to->open | to->ranged | from->open | from->ranged;
    COLLECT_LANES(same, lane, unsure & ~inexact, to->bits[lane] == from->bits[lane])
    reg_advise(to, from->advisory & same, from->advice);
    reg_doubt(sub, to, unsure & ~same);
}

void reg_taint(const SubgroupRun *sub, Reg *out, Reg *in, LaneMask lanes)
{
    FOR_EACH_LANE (lane, in->open & lanes & ~out->open)
        reg_high(sub, out)[lane] = reg_high(sub, in)[lane];
    out->open |= in->open & lanes;
    out->computed &= ~(in->open & lanes);
    out->ranged &= ~out->open;
    reg_advise(out, in->advisory & lanes, in->advice);
}

RemarkId remark_on_range(const SubgroupRun *sub, const MicroOp *op)
{
    return remark(sub->state, op->site, REMARK_RANGE,
                  "uses the bits of a float whose rounding, or sign of zero, is open");
}

RemarkId reg_why_inexact(const SubgroupRun *sub, const MicroOp *op, Reg *r, unsigned lane)
{
    RemarkId why = lanes_have(r->open, lane) ? (RemarkId)reg_high(sub, r)[lane] : 0;
    return why ? why : remark_on_range(sub, op);
}

void run_copy(SubgroupRun *sub, const MicroOp *op)
{
    reg_copy(sub, reg(sub, op->out), reg(sub, op->in[0]), sub->active);
}
