/* Where results go when the user names no folder: under results/runs in a checkout of wavects, and
 * under wavects-results elsewhere. Each run gets a folder there, and `latest` links to the newest.
 */
#pragma once

#include "base/error.h"
#include "base/memory.h"

const char *run_folder_create(Arena *arena, Error *error);
/* Fails if there has been no run. */
const char *run_folder_latest(Arena *arena, Error *error);
/* Removes the results that a run on several devices left in the folder's subfolders. A report would
 * take them for part of the run that replaces it. */
bool run_folder_remove_devices(Arena *arena, const char *folder, Error *error);
