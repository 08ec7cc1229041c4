/* The host's side of the record. */
#include "shader/whole/recording_code.h"

void record_visit_logged(const SpirvModule *module, const RecordPlan *plan,
                         void (*visit)(void *context, SpirvOp *op), void *context)
{
    const ShaderInterface *interface = plan->interface;
    for (size_t i = 0; i < interface->recorded_atomic_count; i++)
        visit(context, module->definitions[interface->recorded_atomics[i]]);
    for (size_t i = 0; plan->subgroup_operations && i < interface->subgroup_operation_count; i++)
        visit(context, module->definitions[interface->subgroup_operations[i]]);
}

typedef struct {
    const SpirvModule *module;
    ValueType *types; /* optional: by result id, of no width unless it is logged */
    unsigned longest_entry;
} LoggedTypes;

static unsigned entry_words(ValueType type)
{
    return 1 + type.width * logged_words(type.scalar);
}

static void note_type(void *context, SpirvOp *op)
{
    LoggedTypes *logged = context;
    ValueType type = {0};
    spirv_value_type(logged->module, op->type, &type);
    logged->longest_entry = MAX(logged->longest_entry, entry_words(type));
    if (logged->types)
        logged->types[op->id] = type;
}

uint64_t record_room_for(const SpirvModule *module, const RecordPlan *plan, uint64_t results)
{
    LoggedTypes logged = {module};
    record_visit_logged(module, plan, note_type, &logged);
    return logged.longest_entry ? MAX(results * logged.longest_entry, (uint64_t)LONGEST_ENTRY_WORDS)
                                : 0;
}

static size_t slot_words(const RecordPlan *plan)
{
    return SLOT_HEADER_WORDS + (size_t)plan->room;
}

uint64_t record_bytes(const RecordPlan *plan)
{
    return (uint64_t)plan->invocations * slot_words(plan) * sizeof(uint32_t);
}

uint32_t record_room_needed(const RecordPlan *plan, const uint32_t *words)
{
    uint32_t needed = 0;
    for (size_t i = 0; i < plan->invocations; i++)
        needed = MAX(needed, words[i * slot_words(plan) + SLOT_IDS]);
    return needed;
}

static RecordedResult read_entry(const uint32_t *entry, ValueType type, size_t invocation)
{
    RecordedResult result = {(uint32_t)invocation, entry[0]};
    size_t words = logged_words(type.scalar);
    for (unsigned c = 0; c < type.width; c++) {
        memcpy(&result.bits[c], entry + 1 + c * words, words * sizeof *entry);
        result.bits[c] &= scalar_all_ones(type.scalar);
    }
    return result;
}

/* Without `results` it only counts them. */
static bool read_logs(const LoggedTypes *logged, const RecordPlan *plan, const uint32_t *words,
                      RecordedResult *results, size_t *count)
{
    *count = 0;
    for (size_t i = 0; i < plan->invocations; i++) {
        const uint32_t *slot = words + i * slot_words(plan), *log = slot + SLOT_HEADER_WORDS;
        for (uint32_t at = 0, used = slot[SLOT_IDS]; at < used; ++*count) {
            ValueType type =
                log[at] < logged->module->bound ? logged->types[log[at]] : (ValueType){0};
            if (!type.width || entry_words(type) > used - at)
                return false;
            if (results)
                results[*count] = read_entry(log + at, type, i);
            at += entry_words(type);
        }
    }
    return true;
}

bool record_read(Arena *arena, const SpirvModule *module, const RecordPlan *plan,
                 const uint32_t *words, MachineRecording *recording)
{
    LoggedTypes logged = {module, ARENA_NEW(arena, ValueType, module->bound)};
    record_visit_logged(module, plan, note_type, &logged);
    size_t count;
    if (!read_logs(&logged, plan, words, NULL, &count))
        return false;
    RecordedResult *results = ARENA_NEW(arena, RecordedResult, count);
    read_logs(&logged, plan, words, results, &count);
    InvocationIds *ids =
        plan->interface->uses_subgroups ? ARENA_NEW(arena, InvocationIds, plan->invocations) : NULL;
    for (size_t i = 0; ids && i < plan->invocations; i++) {
        const uint32_t *slot = words + i * slot_words(plan);
        ids[i] = (InvocationIds){slot[0], slot[1], slot[2], slot[3]};
    }
    *recording = (MachineRecording){ids, results, count, plan->subgroup_operations};
    return true;
}
