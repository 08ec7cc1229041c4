/* A register holds one scalar for each lane of a subgroup. */
#pragma once

#include "oracle/machine/run/state.h"

typedef struct {
    LaneMask open, ranged; /* lanes whose value is unspecified, or a range */
    LaneMask computed;     /* floats that a driver may yet rearrange; if open, see ceiling.h */
    LaneMask advisory;
    RemarkId advice;
    /* Each lane's Datum.bits, then each lane's Datum.high, then each lane's FloatTerms. An open
     * lane whose `high` is 0 has never been given a value. */
    uint64_t bits[];
} Reg;

enum { REG_PLANES = 3 };

static inline Reg *reg(const SubgroupRun *sub, uint32_t index)
{
    return (Reg *)(sub->registers + index * sub->register_bytes);
}

static inline uint64_t *reg_high(const SubgroupRun *sub, Reg *r)
{
    return r->bits + sub->size;
}

static inline uint64_t *reg_terms(const SubgroupRun *sub, Reg *r)
{
    return r->bits + 2 * (size_t)sub->size;
}

static inline void reg_make_exact(Reg *r, LaneMask lanes)
{
    r->open &= ~lanes;
    r->ranged &= ~lanes;
    r->computed &= ~lanes;
    r->advisory &= ~lanes;
}

static inline void reg_advise(Reg *r, LaneMask lanes, RemarkId why)
{
    if (lanes) {
        r->advisory |= lanes;
        r->advice = why;
    }
}

void reg_make_unspecified(const SubgroupRun *sub, Reg *r, LaneMask lanes, RemarkId why);
Datum reg_get(const SubgroupRun *sub, Reg *r, unsigned lane);
void reg_set(const SubgroupRun *sub, Reg *r, unsigned lane, Datum datum);
void reg_copy(const SubgroupRun *sub, Reg *to, Reg *from, LaneMask lanes);
/* As a store does: an unsure lane may or may not make the copy. */
void reg_assign(SubgroupRun *sub, Reg *to, Reg *from, LaneMask lanes);
/* For unsure lanes. */
void reg_doubt(SubgroupRun *sub, Reg *r, LaneMask lanes);

/* Passes on to `out`, in those lanes, that `in` is unspecified or advisory. */
void reg_taint(const SubgroupRun *sub, Reg *out, Reg *in, LaneMask lanes);
/* The remark on a range that reached an instruction which takes only bits. */
RemarkId remark_on_range(const SubgroupRun *sub, const MicroOp *op);
/* The remark on a lane that is open or ranged. */
RemarkId reg_why_inexact(const SubgroupRun *sub, const MicroOp *op, Reg *r, unsigned lane);

/* Starts an operation on the first `count` inputs: its result is unspecified or advisory where one
 * of them is. Returns the lanes that remain to be worked out. */
static inline LaneMask reg_inherit(const SubgroupRun *sub, const MicroOp *op, unsigned count)
{
    Reg *out = reg(sub, op->out);
    reg_make_exact(out, sub->active);
    for (unsigned i = 0; i < count; i++) {
        Reg *in = reg(sub, op->in[i]);
        if ((in->open | in->advisory) & sub->active)
            reg_taint(sub, out, in, sub->active);
    }
    return sub->active & ~out->open;
}

/* The same for an operation on bits, to which a range is as good as unspecified. */
static inline LaneMask reg_inherit_bits(const SubgroupRun *sub, const MicroOp *op, unsigned count)
{
    LaneMask lanes = reg_inherit(sub, op, count), ranged = 0;
    for (unsigned i = 0; i < count; i++)
        ranged |= reg(sub, op->in[i])->ranged & lanes;
    if (ranged)
        reg_make_unspecified(sub, reg(sub, op->out), ranged, remark_on_range(sub, op));
    return lanes & ~ranged;
}

/* out = in[0] */
MicroFunction run_copy;
