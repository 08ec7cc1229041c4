#include "oracle/verdict.h"

const char *const status_names[STATUS_COUNT] = {"skip",  "pass", "warn",    "error",
                                                "flake", "fail", "timeout", "crash"};
const char *const via_names[VIA_COUNT] = {"native", "lowered", "emulated", "oracle", "compiled"};
const char *const blame_names[BLAME_COUNT] = {"", "driver", "frontend"};
