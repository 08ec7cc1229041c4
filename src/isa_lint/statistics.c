#include "isa_lint/statistics.h"

#include <limits.h>
#include <strings.h>

/* Vulkan leaves the names to each driver. These are NVK's, Turnip's and Honeykrisp's. */
static const char *const instruction_counts[] = {"Instruction count", "Instructions", NULL};
static const char *const register_counts[] = {"Number of GPRs", "Registers used", "GPRs", NULL};

static unsigned count_named(const MachineCode *code, const char *const *names)
{
    for (; *names; names++)
        for (size_t i = 0; i < code->statistic_count; i++) {
            double value = code->statistics[i].value;
            if (strcasecmp(code->statistics[i].name, *names) == 0 && value >= 0 &&
                value <= UINT_MAX)
                return (unsigned)value;
        }
    return 0;
}

void take_cost_from_statistics(const MachineCode *code, Verdict *verdict)
{
    if (verdict->status == STATUS_SKIP || status_went_wrong(verdict->status))
        return;
    unsigned instructions = count_named(code, instruction_counts);
    if (instructions)
        verdict->cost = (CodeCost){instructions, count_named(code, register_counts)};
    else
        *verdict = (Verdict){STATUS_SKIP,
                             .message = "needs a count of instructions in the driver's statistics"};
}
