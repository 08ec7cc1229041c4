#include "ir/mode_name.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const prefixes[] = {
    [MODE_NONE] = "none",           [MODE_REDUCE] = "reduce",       [MODE_INCLUSIVE] = "inclusive",
    [MODE_EXCLUSIVE] = "exclusive", [MODE_CLUSTERED] = "clustered", [MODE_DYNAMIC] = "dynamic",
    [MODE_CONSTANT] = "const",      [MODE_PATTERN] = "p",           [MODE_MASKS] = "a",
};

const char *mode_name(Mode mode, char buffer[MODE_NAME_SIZE])
{
    const unsigned *n = mode.number;
    if (mode.kind == MODE_CLUSTERED || mode.kind == MODE_CONSTANT)
        snprintf(buffer, MODE_NAME_SIZE, "%s%u", prefixes[mode.kind], n[0]);
    else if (mode.kind == MODE_PATTERN)
        snprintf(buffer, MODE_NAME_SIZE, "p%u%u%u%u", n[0], n[1], n[2], n[3]);
    else if (mode.kind == MODE_MASKS)
        snprintf(buffer, MODE_NAME_SIZE, "a%uo%ux%u", n[0], n[1], n[2]);
    else
        return prefixes[mode.kind];
    return buffer;
}

/* Lenient; mode_parse then insists on the one proper spelling. */
static void read_numbers(const char *text, Mode *mode)
{
    for (unsigned count = 0; *text && count < COUNT_OF(mode->number);) {
        if (!isdigit((unsigned char)*text)) {
            text++;
        } else if (mode->kind == MODE_PATTERN) {
            mode->number[count++] = (unsigned)(*text++ - '0');
        } else {
            char *end;
            mode->number[count++] = (unsigned)strtoul(text, &end, 10);
            text = end;
        }
    }
}

static bool numbers_in_range(Mode mode)
{
    const unsigned *n = mode.number;
    unsigned all = n[0] | n[1] | n[2] | n[3];
    if (mode.kind == MODE_CLUSTERED)
        return all <= MAX_LANES && __builtin_popcount(all) == 1;
    return all < (mode.kind == MODE_PATTERN ? 4u : mode.kind == MODE_MASKS ? 32u : MAX_LANES);
}

bool mode_parse(const char *name, Mode *mode)
{
    char canonical[MODE_NAME_SIZE];
    for (ModeKind kind = 0; kind < COUNT_OF(prefixes); kind++) {
        if (!starts_with(name, prefixes[kind]))
            continue;
        *mode = (Mode){.kind = kind};
        read_numbers(name, mode);
        return numbers_in_range(*mode) && strcmp(mode_name(*mode, canonical), name) == 0;
    }
    return false;
}

bool mode_listed(size_t index, Mode *mode)
{
    static const ModeKind plain[] = {MODE_NONE, MODE_REDUCE, MODE_INCLUSIVE, MODE_EXCLUSIVE,
                                     MODE_DYNAMIC};
    unsigned cluster = (unsigned)(index - COUNT_OF(plain)), pattern = cluster - MAX_SIZES;
    if (index < COUNT_OF(plain))
        *mode = (Mode){.kind = plain[index]};
    else if (cluster < MAX_SIZES)
        *mode = (Mode){MODE_CLUSTERED, {1u << cluster}};
    else
        *mode =
            (Mode){MODE_PATTERN, {pattern >> 6, pattern >> 4 & 3, pattern >> 2 & 3, pattern & 3}};
    return index < COUNT_OF(plain) + MAX_SIZES + 256;
}
