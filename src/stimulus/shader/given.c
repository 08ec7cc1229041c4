#include "stimulus/shader/given.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* "3..0" is 3, 2, 1, 0. Any other word is a run of one. */
typedef struct {
    int64_t first, step;
    uint64_t length;
} NumberRun;

static NumberRun run_of(const char *word)
{
    const int64_t bound = INT64_C(1) << 40;
    char *dots, *end;
    int64_t first = strtoll(word, &dots, 10);
    if (dots == word || !starts_with(dots, ".."))
        return (NumberRun){.length = 1};
    int64_t last = strtoll(dots + 2, &end, 10);
    if (end == dots + 2 || *end || MIN(first, last) < -bound || MAX(first, last) > bound)
        return (NumberRun){.length = 1};
    return (NumberRun){first, last < first ? -1 : 1, (uint64_t)llabs(last - first) + 1};
}

uint64_t given_count(Words words)
{
    uint64_t count = 0;
    for (size_t i = 0; i < words.count; i++)
        count += run_of(words.items[i]).length;
    return count;
}

bool given_parse(Scalar scalar, const char *word, uint64_t *bits, Error *error)
{
    return scalar_parse(scalar, word, bits) ||
           error_set(error, "`%s` is not a value of type %s", word, scalar_info[scalar].name);
}

typedef struct {
    const BufferRegion *region;
    Words words;
    bool repeat, failed;
    ValueSink sink;
    size_t word;
    uint64_t place_in_run, taken;
    Error *error;
} ValueCursor;

static const char *next_word(ValueCursor *cursor, char spelled[SCALAR_TEXT_SIZE])
{
    const char *word = cursor->words.items[cursor->word];
    NumberRun run = run_of(word);
    if (run.step)
        snprintf(spelled, SCALAR_TEXT_SIZE, "%" PRId64,
                 run.first + run.step * (int64_t)cursor->place_in_run);
    if (++cursor->place_in_run == run.length) {
        cursor->place_in_run = 0;
        cursor->word++;
    }
    if (cursor->repeat && cursor->word == cursor->words.count)
        cursor->word = 0;
    cursor->taken++;
    return run.step ? spelled : word;
}

static void give_one(void *context, const ShaderType *leaf, size_t offset)
{
    ValueCursor *cursor = context;
    if (cursor->failed || cursor->word == cursor->words.count)
        return;
    const ValueSink *sink = &cursor->sink;
    char spelled[SCALAR_TEXT_SIZE];
    const char *word = next_word(cursor, spelled);
    uint64_t bits;
    offset += cursor->region->offset;
    if (given_parse(leaf->scalar, word, &bits, cursor->error))
        sink->value(sink->context, leaf->scalar, offset, bits);
    else
        cursor->failed = leaf->scalar != SCALAR_U64 || !sink->address ||
                         !sink->address(sink->context, word, offset);
}

bool give_values(const BufferRegion *region, size_t extent, Words words, bool repeat,
                 ValueSink sink, Error *error)
{
    ValueCursor cursor = {region, words, repeat, .sink = sink, .error = error};
    shader_type_visit(region->type, extent, give_one, &cursor);
    uint64_t count = given_count(words);
    return !cursor.failed && (cursor.taken >= count ||
                              error_set(error, "%s values are given, and there is room for %s",
                                        figure(count).text, figure(cursor.taken).text));
}
