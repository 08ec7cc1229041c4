#include "amdgpu/emulator/undo.h"

#include <string.h>

void undo_note(UndoLog *log, const Region *region)
{
    if (!log)
        return;
    for (size_t i = 0; i < log->count; i++)
        if (log->entries[i].region.address == region->address)
            return;
    uint8_t *before = arena_copy(log->arena, region->bytes, region->size, 1);
    *ARENA_PUSH(log->arena, log->entries, log->count) = (UndoEntry){*region, before, before};
}

/* Backwards, in case two regions map the same memory. */
void undo_rewind(const UndoLog *log)
{
    for (size_t i = log->count; i-- > 0;)
        memcpy(log->entries[i].region.bytes, log->entries[i].before, log->entries[i].region.size);
}

void undo_keep(UndoLog *log)
{
    for (size_t i = 0; i < log->count; i++) {
        UndoEntry *entry = &log->entries[i];
        entry->kept = arena_copy(log->arena, entry->region.bytes, entry->region.size, 1);
    }
}

bool undo_matches_kept(const UndoLog *log)
{
    for (size_t i = 0; i < log->count; i++)
        if (memcmp(log->entries[i].region.bytes, log->entries[i].kept,
                   log->entries[i].region.size) != 0)
            return false;
    return true;
}

void undo_restore_kept(const UndoLog *log)
{
    for (size_t i = log->count; i-- > 0;)
        memcpy(log->entries[i].region.bytes, log->entries[i].kept, log->entries[i].region.size);
}
