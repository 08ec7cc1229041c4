/* Takes a subgroup's lanes through structured control flow, as maximal reconvergence would, and
 * keeps track of where the module's own rules promise less. */
#pragma once

#include "oracle/machine/run/state.h"

/* The `detail` of these is their block. A condition or selector is in[0]. */
MicroFunction run_selection_merge, run_loop_merge, run_branch, run_conditional_branch, run_switch;
/* Its `detail` is the function's first block. */
MicroFunction run_call;
MicroFunction run_return, run_unreachable;

/* The remark on an instruction that depends on which lanes are together; 0 if that is promised. */
RemarkId flow_reliance(SubgroupRun *sub, const MicroOp *op);
/* At SUBGROUP_AT_MERGE: whether every subgroup has come there too. */
bool flow_all_arrived(SubgroupRun *sub);
/* Says which loop it is in, if any. */
void flow_stop_endless(SubgroupRun *sub);
