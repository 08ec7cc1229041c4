/* Reads the values that a case gives, each as the type of the scalar that it goes into. */
#pragma once

#include "stimulus/shader/region.h"

/* How many values the words stand for. */
uint64_t given_count(Words words);

typedef struct {
    void (*value)(void *context, Scalar scalar, size_t offset, uint64_t bits);
    /* Optional. Is offered a word that is no number, for a 64-bit integer or a pointer. */
    bool (*address)(void *context, const char *word, size_t offset);
    void *context;
} ValueSink;

/* Pairs the values with the scalars in the region's first `extent` bytes, in the order of
 * declaration, and starts over at their end if they `repeat`. Offsets are from the buffer's start.
 * Fails if one doesn't suit its scalar, or is left over. */
bool give_values(const BufferRegion *region, size_t extent, Words words, bool repeat,
                 ValueSink sink, Error *error);
bool given_parse(Scalar scalar, const char *word, uint64_t *bits, Error *error);
