#include "amdgpu/isa/text_cache.h"

#include "base/memory.h"

#include <string.h>

enum { LONGEST_KEPT = 3, SLOT_BITS = 15 };

typedef struct {
    uint32_t words[LONGEST_KEPT];
    uint8_t length;
    char text[115];
} CachedText;

struct TextCache {
    CachedText slots[1 << SLOT_BITS];
};

TextCache *text_cache_new(void)
{
    return xcalloc(1, sizeof(TextCache));
}

static size_t slot_of(const uint32_t *words, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ words[i]) * 0x9e3779b97f4a7c15u;
    return hash >> (64 - SLOT_BITS);
}

const char *text_cache_find(const TextCache *cache, const uint32_t *words, size_t *length)
{
    for (*length = 1; *length <= LONGEST_KEPT; ++*length) {
        const CachedText *slot = &cache->slots[slot_of(words, *length)];
        if (slot->length == *length && memcmp(slot->words, words, *length * sizeof *words) == 0)
            return slot->text;
    }
    return NULL;
}

/* ISA, "Microcode Formats": these first sources say that a word of DPP8, SDWA or DPP follows. If
 * LLVM can't read that word, it may read the instruction as a shorter one. */
static bool may_go_on(uint32_t last_word)
{
    uint32_t source = last_word & 0x1ff;
    return source == 0xe9 || source == 0xea || source == 0xf9 || source == 0xfa;
}

void text_cache_add(TextCache *cache, const uint32_t *words, size_t length, const char *text)
{
    size_t bytes = strlen(text) + 1;
    if (length > LONGEST_KEPT || bytes > sizeof cache->slots->text || may_go_on(words[length - 1]))
        return;
    CachedText *slot = &cache->slots[slot_of(words, length)];
    memcpy(slot->words, words, length * sizeof *words);
    memcpy(slot->text, text, bytes);
    slot->length = (uint8_t)length;
}
