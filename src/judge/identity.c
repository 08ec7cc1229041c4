/* Groups invocations into subgroups by the ids that they recorded. Cited: Vulkan, Built-In
 * Variables. */
#include "judge/recording.h"

typedef struct {
    unsigned subgroup, size, lane;
    bool missing;
} Identity;

static Identity read_identity(const Judge *judge, size_t invocation)
{
    const Program *program = judge->program;
    uint32_t word = read_word(judge->output, program->identity, invocation);
    unsigned size = program->setting.bare ? program->geometry.lanes : word >> 8 & 255;
    return (Identity){word >> 16, size, word & 255, word == (uint32_t)UNTOUCHED_BITS};
}

typedef struct {
    const char *name, *text;
} IdentityRule;

static const char ids_text[] =
    "SubgroupId and SubgroupLocalInvocationId are in range, and no two invocations of a workgroup "
    "share both (Vulkan, SubgroupId and SubgroupLocalInvocationId).";
static const IdentityRule every_one_runs = {
    "missing-invocation", "Every invocation of a dispatch runs, with its own LocalInvocationIndex "
                          "(Vulkan, Dispatching Commands)."};
static const IdentityRule size_is_right = {
    "subgroup-size", "SubgroupSize is the required size, or else the device's; where it may vary, "
                     "it is one power of two within the device's limits (Vulkan, SubgroupSize)."};
static const IdentityRule size_is_shared = {
    "subgroup-size", "All subgroups of a compute dispatch have the same size, even where it may "
                     "vary (Vulkan, Varying Subgroup Size)."};
static const IdentityRule ids_are_in_range = {"id-out-of-range", ids_text};
static const IdentityRule ids_differ = {"duplicate-ids", ids_text};
static const IdentityRule subgroups_are_full = {
    "full-subgroups",
    "With full subgroups required, every subgroup has all its lanes (Vulkan, Full Subgroups)."};

static const IdentityRule spirv16_fills_subgroups = {
    "full-subgroups", "Under SPIR-V 1.6, every subgroup has all its lanes if the workgroup's X "
                      "size is a multiple of SubgroupSize (Vulkan, Full Subgroups)."};

/* The rule that calls for full subgroups of this size, if any does. */
static const IdentityRule *fullness_rule(const Program *program, unsigned size)
{
    if (program->geometry.full)
        return &subgroups_are_full;
    bool implied = sizing_is_spirv16(program->setting.sizing) && size &&
                   program->geometry.local_size[0] % size == 0;
    return implied ? &spirv16_fills_subgroups : NULL;
}

/* `size` is the one that the dispatch's first invocation recorded. */
static const IdentityRule *broken_rule(const Judge *judge, Identity identity, unsigned size,
                                       const LaneMask *seen)
{
    const Geometry *geometry = &judge->program->geometry;
    if (identity.missing)
        return &every_one_runs;
    if (identity.size < geometry->least_size || identity.size > geometry->lanes ||
        (identity.size & (identity.size - 1)))
        return &size_is_right;
    if (identity.size != size)
        return &size_is_shared;
    if (identity.lane >= identity.size || identity.subgroup >= judge->program->group_invocations)
        return &ids_are_in_range;
    return lanes_have(seen[identity.subgroup], identity.lane) ? &ids_differ : NULL;
}

static void note_bad_identity(Judge *judge, unsigned workgroup, size_t invocation,
                              const IdentityRule *rule)
{
    Identity identity = read_identity(judge, invocation);
    LaneMask lane = lane_bit(identity.lane % MAX_LANES);
    judge->subgroup.present = lane;
    judge->subgroup.trial = workgroup * judge->program->group_trials;
    judge->subgroup.invocation[identity.lane % MAX_LANES] = (uint32_t)invocation;
    Evidence *evidence = note_shared_fault(
        judge, (Finding){STATUS_FAIL, rule->text, lane, lane, {.rule = rule->name}},
        arena_printf(judge->arena, "local invocation %zu",
                     invocation % judge->program->group_invocations),
        arena_printf(judge->arena, "a free lane, %ssize %u",
                     fullness_rule(judge->program, identity.size) ? "no gaps, " : "",
                     judge->program->geometry.lanes),
        arena_printf(judge->arena, "subgroup %u, lane %u, size %u", identity.subgroup,
                     identity.lane, identity.size));
    if (evidence)
        note_ruled_out(judge, evidence,
                       (OutputPlace){judge->program->identity, .lane = identity.lane % MAX_LANES});
}

unsigned check_identities(Judge *judge, unsigned workgroup, unsigned *highest_id)
{
    const Program *program = judge->program;
    LaneMask *seen = judge->present;
    judge->indexed_workgroup = workgroup;
    memset(seen, 0, program->group_invocations * sizeof seen[0]);
    size_t first = (size_t)workgroup * program->group_invocations;
    unsigned count = 0, size = read_identity(judge, 0).size;
    for (size_t invocation = first; invocation < first + program->group_invocations; invocation++) {
        Identity identity = read_identity(judge, invocation);
        const IdentityRule *rule = broken_rule(judge, identity, size, seen);
        if (!rule && !seen[identity.subgroup] &&
            ++count * identity.size > program->group_invocations)
            rule = fullness_rule(program, size);
        if (rule) {
            note_bad_identity(judge, workgroup, invocation, rule);
            return 0;
        }
        seen[identity.subgroup] |= lane_bit(identity.lane % MAX_LANES);
        judge->members[identity.subgroup * program->geometry.lanes + identity.lane] =
            (uint32_t)invocation;
        *highest_id = MAX(*highest_id, identity.subgroup);
    }
    return count;
}

bool load_subgroup(Judge *judge, unsigned workgroup, unsigned id, unsigned count)
{
    const Program *program = judge->program;
    Subgroup *subgroup = &judge->subgroup;
    if (workgroup != judge->indexed_workgroup)
        check_identities(judge, workgroup, &(unsigned){0});
    size_t bytes = program->geometry.lanes * sizeof(uint32_t);
    subgroup->present = judge->present[id];
    memcpy(subgroup->invocation, &judge->members[(size_t)id * program->geometry.lanes], bytes);
    subgroup->size = read_identity(judge, 0).size;
    subgroup->id = id;
    subgroup->count = count;
    subgroup->workgroup = workgroup;
    subgroup->trial = (workgroup * program->group_trials + id) % program->trials;
    memcpy(subgroup->control, judge->input + program->control.offset + subgroup->trial * bytes,
           bytes);
    flow_predict(program->setting.flow, subgroup->present, subgroup->control, workgroup,
                 &subgroup->prediction);
    return subgroup->present != 0;
}
