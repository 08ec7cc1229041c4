#include "runner/pool/channel.h"

#include "base/stream.h"
#include "results/results_file.h"

#include <string.h>

/* A driver can scribble on a worker's memory, so no length is taken on trust. */
enum { MAX_MESSAGE_BYTES = 256 * 1024 * 1024 };

typedef struct {
    uint32_t kind, detail;
    uint64_t length;
} Frame;

bool channel_send(int channel, Message message)
{
    Frame frame = {message.kind, message.detail, message.length};
    return send_all(channel, &frame, sizeof frame) &&
           send_all(channel, message.bytes, message.length);
}

bool channel_send_batches(int channel, BatchList batches, unsigned size, bool reroll)
{
    const Case *const end = NULL;
    Text pointers = {0};
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++) {
        text_add_bytes(&pointers, (const char *)batch->items, batch->count * sizeof(const Case *));
        text_add_bytes(&pointers, (const char *)&end, sizeof(const Case *));
    }
    MessageKind kind = reroll ? MESSAGE_BATCH_TO_REROLL : MESSAGE_BATCH;
    bool sent = channel_send(channel, (Message){kind, size, pointers.bytes, pointers.length});
    text_free(&pointers);
    return sent;
}

bool channel_send_caps(int channel, const DeviceCaps *caps)
{
    return channel_send(channel, (Message){MESSAGE_READY, 0, caps, sizeof *caps});
}

bool channel_send_results(int channel, const CaseResult *results, size_t count, bool usable)
{
    Text lines = {0};
    for (size_t i = 0; i < count; i++)
        result_to_line(&results[i], &lines);
    bool sent =
        channel_send(channel, (Message){MESSAGE_RESULTS, usable, lines.bytes, lines.length});
    text_free(&lines);
    return sent;
}

bool channel_send_failure(int channel, const char *text)
{
    return channel_send(channel, (Message){MESSAGE_FAILED, 0, text, strlen(text)});
}

bool channel_receive(int channel, Arena *arena, Message *message)
{
    Frame frame;
    if (!receive_all(channel, &frame, sizeof frame) || frame.length > MAX_MESSAGE_BYTES)
        return false;
    char *bytes = ARENA_NEW(arena, char, frame.length + 1);
    *message = (Message){(MessageKind)frame.kind, frame.detail, bytes, frame.length};
    return receive_all(channel, bytes, frame.length);
}

BatchList message_batches(const Message *message, Arena *arena)
{
    BatchList batches = {0};
    const Case **cases = (const Case **)message->bytes;
    for (size_t i = 0, first = 0; i < message->length / sizeof(const Case *); i++)
        if (!cases[i]) {
            *ARENA_PUSH(arena, batches.items, batches.count) = (Batch){cases + first, i - first};
            first = i + 1;
        }
    return batches;
}

static bool refuse(const Message *message, Error *error)
{
    if (message->kind == MESSAGE_FAILED)
        return error_set(error, "%s", (const char *)message->bytes);
    return error_set(error, "a child process sent a garbled message");
}

bool message_caps(const Message *message, DeviceCaps *caps, Error *error)
{
    if (message->kind != MESSAGE_READY || message->length != sizeof *caps)
        return refuse(message, error);
    memcpy(caps, message->bytes, sizeof *caps);
    return true;
}

CaseResult *message_results(const Message *message, Arena *arena, size_t count, Error *error)
{
    if (message->kind != MESSAGE_RESULTS) {
        refuse(message, error);
        return NULL;
    }
    CaseResult *results = ARENA_NEW(arena, CaseResult, count);
    const char *line = message->bytes;
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(line, "\n");
        if (!result_from_line(arena, line, length, &results[i], error))
            return NULL;
        line += length + (line[length] == '\n');
    }
    return results;
}
