/* A path leads from a spot to a related instruction, as in "user.x.a". */
#pragma once

#include "spot.h"

bool is_path(const char *text);
/* Whether it starts from a use of the spot's result. */
bool path_needs_use(const char *path);
/* The instruction at the end, as a spot; false if there is none. "" leads to the spot itself. */
bool path_follow(const Spot *from, const char *path, Spot *to);
/* The value that the last step names, in the type that it has there; NULL if there is none. */
const SpirvOp *path_value(const Spot *from, const char *path);
