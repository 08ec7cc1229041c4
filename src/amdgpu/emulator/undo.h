/* Remembers what a dispatch overwrote, so that it can be run again from the start. */
#pragma once

#include "amdgpu/address_space.h"
#include "base/memory.h"

typedef struct {
    Region region;
    uint8_t *before, *kept;
} UndoEntry;

/* `UndoLog log = {&arena}` is empty. */
typedef struct {
    Arena *arena;
    UndoEntry *entries;
    size_t count;
} UndoLog;

/* Call it before writing to the region. The log may be NULL. */
void undo_note(UndoLog *log, const Region *region);
void undo_rewind(const UndoLog *log);

/* Memory as it is now becomes the kept state, which the other two compare with and bring back. */
void undo_keep(UndoLog *log);
bool undo_matches_kept(const UndoLog *log);
void undo_restore_kept(const UndoLog *log);
