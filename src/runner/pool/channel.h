/* Whole messages over the socket between a process and its forked child. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "cases/batch.h"
#include "results/result.h"

typedef enum {
    /* To a child. Cases travel as pointers, which mean the same on both sides of a fork. A NULL
     * ends each batch. */
    MESSAGE_BATCH,
    MESSAGE_BATCH_TO_REROLL,
    /* From a child. */
    MESSAGE_READY,   /* DeviceCaps */
    MESSAGE_RESULTS, /* a line of results.jsonl for each case of the batch */
    MESSAGE_FAILED,  /* text for the user */
} MessageKind;

typedef struct {
    MessageKind kind;
    uint32_t detail; /* BATCH: the subgroup size. RESULTS: whether the target is still of use */
    const void *bytes;
    size_t length;
} Message;

/* All of these return false if the other side has gone. */
bool channel_send(int channel, Message message);
bool channel_send_batches(int channel, BatchList batches, unsigned size, bool reroll);
bool channel_send_caps(int channel, const DeviceCaps *caps);
bool channel_send_results(int channel, const CaseResult *results, size_t count, bool usable);
bool channel_send_failure(int channel, const char *text);
/* Waits for a message, whose bytes go into the arena with a NUL after them. */
bool channel_receive(int channel, Arena *arena, Message *message);

BatchList message_batches(const Message *message, Arena *arena);
/* These two fail on any other message, with its text if it is MESSAGE_FAILED. */
bool message_caps(const Message *message, DeviceCaps *caps, Error *error);
CaseResult *message_results(const Message *message, Arena *arena, size_t count, Error *error);
