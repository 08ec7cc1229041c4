/* What LLVM made of the encodings seen so far. It takes longer over an instruction than all else
 * that is done with one, and shaders are made of much the same instructions. */
#pragma once

#include "base/common.h"

typedef struct TextCache TextCache;

/* The caller frees it. */
TextCache *text_cache_new(void);
/* The text of the instruction at `words`, of which there are at least three, or NULL. */
const char *text_cache_find(const TextCache *cache, const uint32_t *words, size_t *length);
/* It may take the place of another, or not be kept. */
void text_cache_add(TextCache *cache, const uint32_t *words, size_t length, const char *text);
