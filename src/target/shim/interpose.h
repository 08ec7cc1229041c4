/* LD_PRELOAD, for a process that is already running. A worker is a fork that holds its cases as
 * pointers, so it can't start anew, and one run may need several shims. */
#pragma once

#include "base/error.h"

/* The path of the loaded library with this file name, or NULL. */
const char *loaded_library(const char *file_name);

/* Every library that is loaded now will call the functions that `library`, a handle from dlopen,
 * defines, in place of any others of the same names. That can't be undone. */
bool interpose(void *library, Error *error);
