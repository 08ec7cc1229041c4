#include "amdgpu/commands/command_buffer.h"

#include "amdgpu/commands/compute.h"
#include "amdgpu/commands/transfers.h"

#include <string.h>

enum { NOP = 0x10, INDIRECT_BUFFER = 0x3f, MAX_DEPTH = 4 };

static void set_registers(Packet *packet)
{
    for (size_t i = 1; i < packet->count; i++)
        packet_set_register(packet, bit_field(packet->words[0], 0, 16) + (uint32_t)i - 1,
                            packet->words[i]);
}

static void set_register_pairs(Packet *packet)
{
    for (size_t i = 0; i + 1 < packet->count; i += 2)
        packet_set_register(packet, bit_field(packet->words[i], 0, 16), packet->words[i + 1]);
}

/* After a count come triples: two registers' numbers in one word, and their values. */
static void set_packed_pairs(Packet *packet)
{
    for (size_t i = 1; i + 2 < packet->count; i += 3)
        for (unsigned half = 0; half < 2; half++)
            packet_set_register(packet, bit_field(packet->words[i], 16 * half, 16),
                                packet->words[i + 1 + half]);
}

static void load_registers(Packet *packet)
{
    uint32_t count = bit_field(packet->words[3], 0, 14);
    if (packet->words[0] & 3 || packet->words[2] >> 31) {
        packet_fail(packet, "only a run of registers from an address is emulated");
        return;
    }
    const uint32_t *values =
        (const void *)packet_memory(packet, packet_address(packet, 0), 4 * count);
    for (uint32_t i = 0; values && i < count; i++)
        packet_set_register(packet, bit_field(packet->words[2], 0, 16) + i, values[i]);
}

static void dispatch(const Packet *packet, const void *dimension_bytes)
{
    uint32_t dimensions[3];
    Error error;
    memcpy(dimensions, dimension_bytes, sizeof dimensions);
    GpuOutcome outcome =
        run_compute(packet->processor, dimensions, packet->words[packet->count - 1], &error);
    processor_note(packet->processor, outcome, &error);
}

static void dispatch_direct(Packet *packet)
{
    dispatch(packet, packet->words);
}

/* A compute queue's packet holds an address, and the graphics queue's an offset from SET_BASE's. */
static void dispatch_indirect(Packet *packet)
{
    uint64_t address = packet->count > 2 ? packet_address(packet, 0)
                                         : packet->processor->indirect_base + packet->words[0];
    const uint8_t *dimensions = packet_memory(packet, address, 3 * sizeof(uint32_t));
    if (dimensions)
        dispatch(packet, dimensions);
}

static void set_base(Packet *packet)
{
    packet->processor->indirect_base = packet_address(packet, 1);
}

static bool is_zero(const Packet *packet, uint64_t address, size_t size)
{
    const uint8_t *bytes = packet_memory(packet, address, size);
    return bytes && memcmp(bytes, &(uint64_t){0}, size) == 0;
}

static void execute_conditionally(Packet *packet)
{
    if (is_zero(packet, packet_address(packet, 0), sizeof(uint32_t)))
        packet->words_to_skip = bit_field(packet->words[packet->count - 1], 0, 14);
}

/* Before GFX9 the operation shares a word with the top of the address. */
static void set_predication(Packet *packet)
{
    enum { CLEAR = 0, BOOL64 = 3, BOOL32 = 4 };
    bool split = packet->count > 2;
    uint32_t control = packet->words[!split], operation = bit_field(control, 16, 3);
    uint64_t address = split ? packet_address(packet, 1)
                             : (uint64_t)bit_field(control, 0, 8) << 32 | packet->words[0];
    packet->processor->predicate_fails = false;
    if (operation == BOOL64 || operation == BOOL32)
        packet->processor->predicate_fails =
            is_zero(packet, address, operation == BOOL64 ? 8 : 4) == bit_field(control, 8, 1);
    else if (operation != CLEAR)
        packet_fail(packet, "unknown operation %u", operation);
}

/* Events with an address sample the counters behind queries. GFX9 has one before each fence, to
 * work around a bug of its own, and nothing reads that. */
static void write_event(Packet *packet)
{
    enum { SAMPLE_PIPELINESTAT = 0x1e };
    if (bit_field(packet->words[0], 0, 6) == SAMPLE_PIPELINESTAT)
        packet_fail(packet, "pipeline statistics are not emulated");
}

static void refuse_draw(Packet *packet)
{
    packet_fail(packet, "draws are not emulated, only compute work");
}

typedef struct {
    const char *name;
    void (*run)(Packet *packet); /* NULL for caches and graphics state, which change nothing here */
    size_t least_words;
} PacketKind;

// clang-format off
/* The names, opcodes and fields are those of Mesa's src/amd/common/sid.h. */
static const PacketKind kinds[256] = {
    [NOP] = {"NOP"},
    [0x11] = {"SET_BASE", set_base, 3},
    [0x12] = {"CLEAR_STATE"},
    [0x13] = {"INDEX_BUFFER_SIZE"},
    [0x15] = {"DISPATCH_DIRECT", dispatch_direct, 4},
    [0x16] = {"DISPATCH_INDIRECT", dispatch_indirect, 2},
    [0x20] = {"SET_PREDICATION", set_predication, 2},
    [0x22] = {"COND_EXEC", execute_conditionally, 3},
    [0x24] = {"DRAW_INDIRECT", refuse_draw},
    [0x25] = {"DRAW_INDEX_INDIRECT", refuse_draw},
    [0x26] = {"INDEX_BASE"},
    [0x27] = {"DRAW_INDEX_2", refuse_draw},
    [0x28] = {"CONTEXT_CONTROL"},
    [0x2a] = {"INDEX_TYPE"},
    [0x2c] = {"DRAW_INDIRECT_MULTI", refuse_draw},
    [0x2d] = {"DRAW_INDEX_AUTO", refuse_draw},
    [0x2f] = {"NUM_INSTANCES"},
    [0x35] = {"DRAW_INDEX_OFFSET_2", refuse_draw},
    [0x37] = {"WRITE_DATA", packet_write_data, 3},
    [0x38] = {"DRAW_INDEX_INDIRECT_MULTI", refuse_draw},
    [0x3c] = {"WAIT_REG_MEM", packet_wait_reg_mem, 5},
    [INDIRECT_BUFFER] = {"INDIRECT_BUFFER", NULL, 3},
    [0x40] = {"COPY_DATA", packet_copy_data, 5},
    [0x41] = {"CP_DMA", packet_cp_dma, 5},
    [0x42] = {"PFP_SYNC_ME"},
    [0x43] = {"SURFACE_SYNC"},
    [0x46] = {"EVENT_WRITE", write_event, 1},
    [0x47] = {"EVENT_WRITE_EOP", packet_event_write_eop, 5},
    [0x48] = {"EVENT_WRITE_EOS", packet_event_write_eos, 4},
    [0x49] = {"RELEASE_MEM", packet_release_mem, 6},
    [0x4c] = {"DISPATCH_MESH_INDIRECT_MULTI", refuse_draw},
    [0x4d] = {"DISPATCH_TASKMESH_GFX", refuse_draw},
    [0x4e] = {"DISPATCH_MESH_DIRECT", refuse_draw},
    [0x50] = {"DMA_DATA", packet_dma_data, 6},
    [0x51] = {"CONTEXT_REG_RMW"},
    [0x58] = {"ACQUIRE_MEM"},
    [0x63] = {"LOAD_SH_REG_INDEX", load_registers, 4},
    [0x68] = {"SET_CONFIG_REG"},
    [0x69] = {"SET_CONTEXT_REG"},
    [0x76] = {"SET_SH_REG", set_registers, 1},
    [0x79] = {"SET_UCONFIG_REG"},
    [0x7a] = {"SET_UCONFIG_REG_INDEX"},
    [0x9b] = {"SET_SH_REG_INDEX", set_registers, 1},
    [0x9f] = {"LOAD_CONTEXT_REG_INDEX"},
    [0xb8] = {"SET_CONTEXT_REG_PAIRS"},
    [0xb9] = {"SET_CONTEXT_REG_PAIRS_PACKED"},
    [0xba] = {"SET_SH_REG_PAIRS", set_register_pairs},
    [0xbb] = {"SET_SH_REG_PAIRS_PACKED", set_packed_pairs},
    [0xbd] = {"SET_SH_REG_PAIRS_PACKED_N", set_packed_pairs},
    [0xbe] = {"SET_UCONFIG_REG_PAIRS"},
    [0xef] = {"UPDATE_DB_SUMMARIZER_TIMEOUT"},
};
// clang-format on

/* The part of a command buffer that is still to be read. */
typedef struct {
    const uint32_t *words;
    size_t count;
} PacketStream;

static PacketStream open_stream(const Packet *packet, uint64_t address, size_t count)
{
    const void *words = count ? packet_memory(packet, address & ~(uint64_t)3, 4 * count) : NULL;
    return (PacketStream){words, words ? count : 0};
}

static void advance(PacketStream *stream, size_t count)
{
    count = MIN(count, stream->count);
    *stream = (PacketStream){stream->words + count, stream->count - count};
}

/* Returns its opcode, or 0 for padding and for a packet that is passed over. A NOP with the largest
 * count is a single word. */
static unsigned run_packet(PacketStream *stream, Packet *packet)
{
    enum { PADDING_TYPE = 2, PACKET_TYPE = 3, PADDING_COUNT = 0x3fff };
    uint32_t header = *stream->words, opcode = bit_field(header, 8, 8);
    const PacketKind *kind = &kinds[opcode];
    advance(stream, 1);
    if (header >> 30 == PADDING_TYPE ||
        (opcode == NOP && bit_field(header, 16, 14) == PADDING_COUNT))
        return 0;
    *packet = (Packet){packet->processor, kind->name ? kind->name : "of an unknown kind",
                       stream->words, bit_field(header, 16, 14) + 1};
    if (header >> 30 != PACKET_TYPE || !kind->name || packet->count > stream->count ||
        packet->count < kind->least_words) {
        packet_fail(packet, "can't read opcode %#x, with the header %#x", opcode, header);
        return 0;
    }
    bool wanted = !(header & 1 && packet->processor->predicate_fails);
    if (wanted && kind->run)
        kind->run(packet);
    advance(stream, packet->count + packet->words_to_skip);
    return wanted ? opcode : 0;
}

/* INDIRECT_BUFFER calls another buffer, or with CHAIN jumps to it. */
void run_command_buffer(CommandProcessor *processor, uint64_t address, size_t word_count)
{
    enum { CHAIN = 1 << 20 };
    Packet packet = {processor, kinds[INDIRECT_BUFFER].name};
    PacketStream streams[MAX_DEPTH] = {open_stream(&packet, address, word_count)};
    for (size_t depth = 1; depth && work_was_finished(processor->outcome);) {
        if (!streams[depth - 1].count) {
            depth--;
        } else if (run_packet(&streams[depth - 1], &packet) == INDIRECT_BUFFER) {
            depth -= (packet.words[2] & CHAIN) != 0;
            if (depth == MAX_DEPTH)
                packet_fail(&packet, "command buffers are nested too deeply");
            else
                streams[depth++] = open_stream(&packet, packet_address(&packet, 0),
                                               bit_field(packet.words[2], 0, 20));
        }
    }
}
