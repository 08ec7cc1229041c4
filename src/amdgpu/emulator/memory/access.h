/* What loads, stores and atomics do once each lane's address is known, in a buffer or in LDS. */
#pragma once

#include "amdgpu/emulator/decoder.h"

/* How memory maps to registers. */
typedef struct {
    const char *name;
    unsigned bytes;
    bool sign_extend;
    enum { ALL_BITS, LOW_HALF_ONLY, HIGH_HALF_ONLY } part; /* "d16" keeps the other half */
} MemoryFormat;

/* Takes the end of a mnemonic, in any generation's spelling: "dwordx2", "b64", "sbyte_d16". */
const MemoryFormat *find_format(const char *name);

static inline unsigned format_words(const MemoryFormat *format)
{
    return (format->bytes + 3) / 4;
}

/* These choose caches, of which there are none here. */
void take_cache_policy(Decoder *decoder);
/* "offset:16", which may be negative. */
int64_t take_signed_offset(Decoder *decoder);
/* The data registers of a load or a store. */
unsigned take_data(Decoder *decoder, const MemoryFormat *format, unsigned times, RegisterRole role);

typedef struct {
    const char *name;
    /* Values arrive sign-extended to 64 bits, which keeps their unsigned order too. */
    uint64_t (*update)(uint64_t old, uint64_t data, uint64_t expected);
    bool compares;
} AtomicKind;

/* Takes a buffer atomic's name before GFX11: "add", "smin", "cmpswap". */
const AtomicKind *find_atomic(const char *name);
/* Takes a name that ends in a type: "min_i32", "wrxchg_b64". */
const AtomicKind *find_typed_atomic(const char *name, unsigned *words);

typedef struct {
    const AtomicKind *atomic;
    unsigned words;
    unsigned data, expected, result; /* vector registers */
    bool returns;
} AtomicAccess;

/* A lane's access is at its offset into the window. Past the window's end, as on the hardware,
 * loads give 0 and stores are dropped. */
typedef struct {
    uint8_t *bytes;
    uint64_t size;
    uint64_t lanes; /* those that take part */
    Vgpr offsets;
} MemoryWindow;

void access_load(Wave *wave, const MemoryWindow *window, const MemoryFormat *format, unsigned vgpr);
void access_store(const Wave *wave, const MemoryWindow *window, const MemoryFormat *format,
                  unsigned vgpr);
/* Lanes take turns from the lowest up, which is one of the orders that hardware may choose. */
void access_atomic(Wave *wave, const MemoryWindow *window, const AtomicAccess *access);
