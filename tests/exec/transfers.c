/* Drivers choose between a copy engine and a shader by size, alignment and kind of memory. */
#include "checks.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 20, GAP = 8 };

/* A buffer that is written piece by piece, and what it should then hold. */
typedef struct {
    VkCommandBuffer commands;
    MappedBuffer from, to;
    uint8_t *wanted;
    size_t used;
} Patchwork;

/* Each piece has untouched bytes on either side. */
static size_t next_piece(Patchwork *work, size_t misalignment, size_t size)
{
    size_t at = (work->used + GAP) / 4 * 4 + misalignment;
    work->used = at + size;
    EXPECT(work->used < BUFFER_BYTES);
    return at;
}

static void fill(Patchwork *work, size_t size)
{
    size_t at = next_piece(work, 0, size);
    uint32_t word = scramble(at);
    vkCmdFillBuffer(work->commands, work->to.handle, at, size, word);
    for (size_t i = 0; i < size; i += sizeof word)
        memcpy(work->wanted + at + i, &word, sizeof word);
}

static void update(Patchwork *work, size_t size)
{
    size_t at = next_piece(work, 0, size);
    vkCmdUpdateBuffer(work->commands, work->to.handle, at, size, work->from.words);
    memcpy(work->wanted + at, work->from.words, size);
}

static void copy(Patchwork *work, size_t source, size_t misalignment, size_t size)
{
    VkBufferCopy piece = {source, next_piece(work, misalignment, size), size};
    vkCmdCopyBuffer(work->commands, work->from.handle, work->to.handle, 1, &piece);
    memcpy(work->wanted + piece.dstOffset, (uint8_t *)work->from.words + source, size);
}

static void check_in_memory(VulkanSession *session, bool local)
{
    static const size_t whole_words[] = {4, 60, 1020, 4100, 65536}, odd[] = {1, 7, 33, 4099, 70001};
    Patchwork work = {begin(session), make_buffer(session, BUFFER_BYTES, local),
                      make_buffer(session, BUFFER_BYTES, local), calloc(BUFFER_BYTES, 1)};
    for (size_t i = 0; i < BUFFER_BYTES / 4; i++)
        work.from.words[i] = scramble(i);
    for (size_t i = 0; i < LENGTH(whole_words); i++) {
        fill(&work, whole_words[i]);
        update(&work, whole_words[i]);
        copy(&work, 256, 0, whole_words[i]);
    }
    for (size_t i = 0; i < LENGTH(odd); i++) {
        copy(&work, 0, 0, odd[i]);
        copy(&work, 5, 3, odd[i]);
        copy(&work, 2, 0, odd[i] + 3);
    }
    fill(&work, 300004);
    copy(&work, 4, 0, 200004);
    finish(session, work.commands);
    EXPECT(memcmp(work.to.words, work.wanted, BUFFER_BYTES) == 0);
    free(work.wanted);
}

void check_transfers(VulkanSession *session)
{
    check_in_memory(session, false);
    check_in_memory(session, true);
}

/* More than a driver's first block of commands holds, half of it in a secondary buffer. */
void check_long_commands(VulkanSession *session)
{
    enum { WORDS = 16384 };
    MappedBuffer buffer = make_buffer(session, 4 * WORDS, true);
    VkCommandBuffer primary = begin(session),
                    secondary = begin_at_level(session, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    for (size_t i = 0; i < WORDS; i++)
        vkCmdUpdateBuffer(i % 2 ? primary : secondary, buffer.handle, 4 * i, 4,
                          &(uint32_t){scramble(i)});
    end(secondary);
    vkCmdExecuteCommands(primary, 1, &secondary);
    finish(session, primary);
    for (size_t i = 0; i < WORDS; i++)
        EXPECT(buffer.words[i] == scramble(i));
}
