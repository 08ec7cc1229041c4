#include "cases/depth.h"

const char *const depth_names[DEPTH_COUNT] = {"standard", "full", "exhaustive", "quick"};
