/* A shader case on `--device oracle`, where the oracle's own run stands in for a device's. */
#pragma once

#include "execute/executor.h"
#include "execute/shader/prepare.h"

/* What the specification leaves open is a warning. The verdict that the case keeps also says how
 * the outputs of its sizes compare. */
Verdict judge_without_device(const Executor *executor, Arena *arena, const PreparedShader *prepared,
                             const MachineRun *run);
