/* Adds code to a module that records what oracle/machine/recording.h asks for, and reads the
 * record.
 *
 * Each invocation has a slot of its own in one more storage buffer, so that recording adds no
 * atomic and no branch, which would disturb what is recorded. A slot has the four ids, the number
 * of words logged, and `room` words of log. Each entry there is a result id, then the value. */
#pragma once

#include "base/spirv_module.h"
#include "oracle/machine/interface.h"
#include "oracle/machine/recording.h"

enum { SLOT_IDS = 4, SLOT_HEADER_WORDS = 5, LONGEST_ENTRY_WORDS = 1 + 2 * MAX_COMPONENTS };

typedef struct {
    const ShaderInterface *interface;
    unsigned groups[3];
    size_t invocations;
    unsigned binding; /* in set 0 */
    bool subgroup_operations;
    uint32_t room; /* 0 if nothing is logged, else LONGEST_ENTRY_WORDS at least */
} RecordPlan;

/* Room for `results` in each invocation's log. */
uint64_t record_room_for(const SpirvModule *module, const RecordPlan *plan, uint64_t results);
/* The buffer must start as zeros. */
uint64_t record_bytes(const RecordPlan *plan);

/* The module must be valid. Its edits are used up. */
Spirv add_recording_code(SpirvModule *module, const RecordPlan *plan);

/* The room that the longest log needed, which is more than the plan's if it overflowed. */
uint32_t record_room_needed(const RecordPlan *plan, const uint32_t *words);
/* Of a record that didn't overflow. False if it holds what the code never writes. */
bool record_read(Arena *arena, const SpirvModule *module, const RecordPlan *plan,
                 const uint32_t *words, MachineRecording *recording);

/* Calls `visit` with each instruction that is logged. */
void record_visit_logged(const SpirvModule *module, const RecordPlan *plan,
                         void (*visit)(void *context, SpirvOp *op), void *context);
/* The words that each component takes in an entry. */
static inline unsigned logged_words(Scalar scalar)
{
    return scalar_info[scalar].bits == 64 ? 2 : 1;
}
