/* Command buffers written by hand, on the command processor alone. */
#include "../unit/unit.h"
#include "amdgpu/commands/command_buffer.h"

enum { COMMANDS = 0x10000, DATA = 0x20000, NOWHERE = 0x30000, DATA_WORDS = 64, MOST_WORDS = 48 };
enum { CODE = DATA + 0x100 };

/* A packet is its header and its words. END follows the last. */
#define WORD_COUNT(...) (sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define HEADER(opcode, count) (3u << 30 | (uint32_t)((count)-1) << 16 | (opcode) << 8)
#define PACKET(opcode, ...) HEADER(opcode, WORD_COUNT(__VA_ARGS__)), __VA_ARGS__
#define AT(word) DATA + 4 * (word), 0
#define WRITE(word, ...) PACKET(0x37, 5 << 8, AT(word), __VA_ARGS__)
#define PREDICATED_WRITE(word) 1 | WRITE(word, 7) // NOLINT(bugprone-macro-parentheses): a list
#define SET(address, ...) PACKET(0x76, ((address)-0xb000) / 4, __VA_ARGS__)
#define WAIT(function, reference) PACKET(0x3c, 1 << 4 | (function), AT(5), reference, 0xf, 4)
#define DMA(control, ...) PACKET(0x50, control, __VA_ARGS__)
#define FILL (2u << 29)
#define END 0x80000000, UINT32_MAX

/* A shader, as given below, with eight VGPRs, three user SGPRs and the workgroup's x. */
#define SHADER                                                                                     \
    SET(0xb830, CODE >> 8, 0), SET(0xb848, 1 << 21 | 1 << 6 | 1, 1 << 7 | 3 << 1),                 \
        SET(0xb81c, 2, 1, 1), SET(0xb900, AT(0), 77)
#define FROM_ZERO 5
static const char store_s2_at_global_id[] = "v_lshl_add_u32 v0, s3, 1, v0\n"
                                            "v_lshlrev_b32 v0, 2, v0\n"
                                            "v_mov_b32 v1, s2\n"
                                            "global_store_dword v0, v1, s[0:1]\n"
                                            "s_endpgm\n";

typedef struct {
    uint32_t commands[MOST_WORDS], data[2 * DATA_WORDS];
    AddressSpace space;
    CommandProcessor processor;
} PacketBench;

/* Each word of data starts as its own index. */
static void set_up(PacketBench *bench)
{
    *bench = (PacketBench){.processor = {&chips[GFX9], &bench->space, .max_steps = 1000}};
    bench->processor.shaders.source.listing = store_s2_at_global_id;
    for (uint32_t i = 0; i < DATA_WORDS; i++)
        bench->data[i] = i;
    space_map(&bench->space,
              (Region){COMMANDS, (uint8_t *)bench->commands, sizeof bench->commands});
    space_map(&bench->space, (Region){DATA, (uint8_t *)bench->data, sizeof bench->data});
}

static void tear_down(PacketBench *bench)
{
    shader_cache_free(&bench->processor.shaders);
    space_free(&bench->space);
}

static void run(PacketBench *bench, const uint32_t *commands)
{
    size_t count = 0;
    for (; commands[count] != 0x80000000 || commands[count + 1] != UINT32_MAX; count++)
        bench->commands[count] = commands[count];
    run_command_buffer(&bench->processor, COMMANDS, count);
}

typedef struct {
    uint32_t commands[MOST_WORDS];
    uint32_t wanted[6]; /* the first words of data */
} GoodCommands;

// clang-format off
static const GoodCommands good[] = {
    {{WRITE(1, 7, 8), END}, {0, 7, 8, 3, 4, 5}},
    {{2u << 30, 0xffff1000, PACKET(0x10, HEADER(0xee, 1)), WRITE(0, 7), END}, {7, 1, 2, 3, 4, 5}},
    /* COPY_DATA: two words of memory, one of the packet, and the clock. */
    {{PACKET(0x40, 1 | 5 << 8 | 1 << 16, AT(8), AT(0)), PACKET(0x40, 5 | 2 << 8, 7, 6, AT(2)),
      PACKET(0x40, 9 | 5 << 8 | 1 << 16, 0, 0, AT(4)), END}, {8, 9, 7, 3, GPU_CLOCK, 0}},
    {{DMA(FILL, 0x01020304, 0, AT(1), 8), DMA(0, DATA + 37, 0, DATA + 12, 0, 4), END},
     {0, 0x01020304, 0x01020304, 10 << 24, 4, 5}},
    {{PACKET(0x41, DATA + 36, 0, AT(0), 4), PACKET(0x41, 7, FILL, AT(1), 4), END}, {9, 7, 2, 3, 4, 5}},
    /* Prefetches, and an empty copy. */
    {{DMA(2 << 20, AT(9), AT(0), 4), DMA(0, NOWHERE, 0, NOWHERE, 0, 4), DMA(0, 0, 0, 4, 0, 0), END}, {0, 1, 2, 3, 4, 5}},
    /* RELEASE_MEM of nothing, of a word, of two, and of the clock. */
    {{PACKET(0x49, 0, 0, AT(0), 7, 8), PACKET(0x49, 0, 1 << 29, AT(0), 7, 8),
      PACKET(0x49, 0, 2 << 29, AT(2), 7, 8), PACKET(0x49, 0, 3 << 29, AT(4), 7, 8), END}, {7, 1, 7, 8, GPU_CLOCK, 0}},
    {{PACKET(0x47, 0, DATA, 1 << 29, 7, 8), PACKET(0x48, 0, DATA + 8, 2 << 29, 9), END}, {7, 1, 9, 3, 4, 5}},
    {{WAIT(0, 0), WAIT(1, 6), WAIT(2, 5), WAIT(3, 5), WAIT(4, 4), WAIT(5, 5), END}, {0, 1, 2, 3, 4, 5}},
    {{WRITE(5, 0xf5), WAIT(3, 5), WAIT(6, 4), PACKET(0x3c, 3, 0, 0, 1, 1, 4), END}, {0, 1, 2, 3, 4, 0xf5}},
    /* COND_EXEC on a zero and on a one. */
    {{PACKET(0x22, AT(0), 0, 5), WRITE(2, 7), PACKET(0x22, AT(1), 0, 5), WRITE(3, 7), END}, {0, 1, 2, 7, 4, 5}},
    /* A predicate that fails holds back only the packets that ask for it, until it is cleared. */
    {{PACKET(0x20, 4 << 16 | 1 << 8, AT(0)), PREDICATED_WRITE(2), WRITE(3, 7),
      PACKET(0x20, 0, 0, 0), PREDICATED_WRITE(4), END}, {0, 1, 2, 7, 7, 5}},
    /* Of 64 bits, in the form before GFX9; and inverted. */
    {{PACKET(0x20, DATA, 3 << 16 | 1 << 8), PREDICATED_WRITE(2),
      PACKET(0x20, 3 << 16, AT(0)), PREDICATED_WRITE(3), END}, {0, 1, 7, 3, 4, 5}},
    /* A call comes back, and a chain doesn't. */
    {{WRITE(16, WRITE(0, 7)), PACKET(0x3f, AT(16), 5), WRITE(1, 7), END}, {7, 7, 2, 3, 4, 5}},
    {{WRITE(16, WRITE(0, 7)), PACKET(0x3f, AT(16), 1 << 20 | 5), WRITE(1, 7), END}, {7, 1, 2, 3, 4, 5}},

    {{SHADER, PACKET(0x15, 2, 1, 1, FROM_ZERO), END}, {77, 77, 77, 77, 4, 5}},
    {{SHADER, SET(0xb810, 1), PACKET(0x15, 2, 1, 1, 1), END}, {0, 1, 77, 77, 4, 5}},
    /* The last workgroup is short: by its own register, and by a count of threads. */
    {{SHADER, SET(0xb81c, 1 << 16 | 2), PACKET(0x15, 2, 1, 1, FROM_ZERO | 2), END}, {77, 77, 77, 3, 4, 5}},
    {{SHADER, PACKET(0x15, 5, 1, 1, FROM_ZERO | 1 << 5), END}, {77, 77, 77, 77, 77, 5}},
    {{SHADER, PACKET(0x16, AT(1), FROM_ZERO), END}, {77, 77, 2, 3, 4, 5}},
    {{SHADER, PACKET(0x11, 1, AT(0)), PACKET(0x16, 8, FROM_ZERO), END}, {77, 77, 77, 77, 4, 5}},
    /* The other ways to set a register. */
    {{SHADER, PACKET(0xba, 0x24f, 1, 0x242, 7), PACKET(0x15, 1, 1, 1, 1), END}, {7, 7, 2, 3, 4, 5}},
    {{SHADER, PACKET(0xbb, 2, 0x242 << 16 | 0x24f, 1, 7), PACKET(0x15, 1, 1, 1, 1), END}, {7, 7, 2, 3, 4, 5}},
    {{SHADER, PACKET(0x63, AT(7), 0x242, 1), PACKET(0x15, 1, 1, 1, 1), END}, {7, 7, 2, 3, 4, 5}},
    {{SHADER, PACKET(0x40, 1, AT(7), 0xb908 / 4, 0), PACKET(0x15, 1, 1, 1, 1), END}, {7, 7, 2, 3, 4, 5}},
    /* Registers that compute work doesn't have. */
    {{PACKET(0x76, 0x3ff, 1, 2), PACKET(0x37, 0, 4, 0, 1), END}, {0, 1, 2, 3, 4, 5}},
};

typedef struct {
    uint32_t commands[MOST_WORDS];
    const char *message;
} BadCommands;

#define UNMAPPED "at 0x30000 are not mapped"
#define NEVER "nothing has set yet"
static const BadCommands bad[] = {
    {{PACKET(0xee, 0), END}, "packet of an unknown kind: can't read opcode 0xee"},
    {{0x10 << 8, 0, END}, "with the header 0x1000"},
    {{PACKET(0x15, 1, 1, 1), END}, "packet DISPATCH_DIRECT: can't read"},
    {{HEADER(0x37, 5), 5 << 8, AT(0), 7, END}, "packet WRITE_DATA: can't read"},
    {{HEADER(0x37, 0x4000), END}, "packet WRITE_DATA: can't read"},
    {{PACKET(0x3f, NOWHERE, 0, 1), END}, "packet INDIRECT_BUFFER: 4 bytes " UNMAPPED},
    {{PACKET(0x3f, COMMANDS, 0, 4), END}, "nested too deeply"},
    {{PACKET(0x2d, 3, 2), WRITE(0, 7), END}, "packet DRAW_INDEX_AUTO: draws are not emulated"},
    {{PACKET(0x46, 0x1e, AT(0)), END}, "pipeline statistics"},
    {{PACKET(0x63, DATA + 1, 0, 0x240, 1), END}, "only a run of registers"},
    {{PACKET(0x63, AT(0), 1u << 31, 1), END}, "only a run of registers"},
    {{PACKET(0x63, NOWHERE, 0, 0x240, 1), END}, UNMAPPED},
    {{PACKET(0x20, 1 << 16, AT(0)), END}, "unknown operation 1"},
    {{PACKET(0x20, 4 << 16, NOWHERE, 0), END}, UNMAPPED},
    {{PACKET(0x22, NOWHERE, 0, 0, 5), WRITE(0, 7), END}, UNMAPPED},
    {{PACKET(0x37, 5 << 8 | 1 << 16, AT(0), 7), END}, "WR_ONE_ADDR"},
    {{PACKET(0x37, 3 << 8, AT(0), 7), END}, "unknown destination 3"},
    {{WRITE(2 * DATA_WORDS - 1, 7, 8), END}, "8 bytes at 0x201fc are not mapped"},
    {{PACKET(0x40, 5 << 8, 0, 0, AT(0)), END}, "unknown source 0"},
    {{PACKET(0x40, 1 | 5 << 8, NOWHERE, 0, AT(0)), END}, UNMAPPED},
    {{DMA(1 << 20, AT(1), AT(0), 4), END}, "only fills and copies in memory"},
    {{DMA(1 << 29, AT(1), AT(0), 4), END}, "only fills and copies in memory"},
    {{DMA(0, AT(1), AT(0), 1 << 29 | 4), END}, "only fills and copies in memory"},
    {{DMA(0, NOWHERE, 0, AT(0), 4), END}, UNMAPPED},
    {{DMA(FILL, 7, 0, NOWHERE, 0, 4), END}, UNMAPPED},
    {{PACKET(0x49, 0, 5u << 29, AT(0), 7, 8), END}, "unknown DATA_SEL 5"},
    {{PACKET(0x48, 0, DATA, 1 << 29, 7), END}, "GDS"},
    {{WAIT(1, 5), END}, NEVER}, {{WAIT(2, 4), END}, NEVER}, {{WAIT(3, 6), END}, NEVER},
    {{WAIT(4, 5), END}, NEVER}, {{WAIT(5, 6), END}, NEVER}, {{WAIT(6, 5), END}, NEVER},
    {{PACKET(0x3c, 1 << 4, NOWHERE, 0, 0, 0, 4), END}, UNMAPPED},
    {{SHADER, PACKET(0x16, NOWHERE, 0, 1), END}, UNMAPPED},
    {{SHADER, SET(0xb848, 0), PACKET(0x15, 1, 1, 1, 1), END}, "unknown float mode"},
    {{SHADER, SET(0xb848, 5 << 21), PACKET(0x15, 1, 1, 1, 1), END}, "unknown float mode"},
    {{SHADER, SET(0xb848, 1 << 21 | 1 << 26), PACKET(0x15, 1, 1, 1, 1), END}, "unknown float mode"},
    {{SHADER, SET(0xb81c, 5, 5, 41), PACKET(0x15, 1, 1, 1, 1), END}, "5 by 5 by 41 is too large"},
    {{SHADER, SET(0xb830, NOWHERE >> 8), PACKET(0x15, 1, 1, 1, 1), END}, "the shader's address, 0x30000"},
    {{SHADER, SET(0xb900, NOWHERE), PACKET(0x15, 1, 1, 1, 1), WRITE(0, 7), END},
     "nothing is mapped at the address: global_store_dword"},
};
// clang-format on

TEST(each_packet_does_its_work)
{
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        PacketBench bench;
        set_up(&bench);
        run(&bench, good[i].commands);
        if (bench.processor.outcome != GPU_OK)
            fail_msg("row %zu: %s", i, bench.processor.trouble.text);
        for (size_t word = 0; word < COUNT_OF(good[i].wanted); word++)
            if (bench.data[word] != good[i].wanted[word])
                fail_msg("row %zu: word %zu is %#x", i, word, bench.data[word]);
        tear_down(&bench);
    }
}

TEST(what_cannot_be_done_is_named_and_ends_the_work)
{
    for (const BadCommands *row = bad; row < bad + COUNT_OF(bad); row++) {
        PacketBench bench;
        set_up(&bench);
        run(&bench, row->commands);
        assert_contains(bench.processor.trouble.text, row->message);
        assert_int_equal(bench.processor.outcome, GPU_UNABLE);
        assert_int_equal(bench.data[0], 0);
        tear_down(&bench);
    }
}

#define ONE_GROUP SHADER, PACKET(0x15, 1, 1, 1, 1)

TEST(work_goes_on_after_a_hazard_and_after_nothing_graver)
{
    PacketBench bench;
    set_up(&bench);
    bench.processor.shaders.source.listing =
        "v_mov_b32 v0, 0\nglobal_store_dword v0, v8, s[0:1]\ns_endpgm";
    run(&bench, (uint32_t[]){ONE_GROUP, WRITE(1, 7), END});
    assert_int_equal(bench.processor.outcome, GPU_HAZARD);
    assert_int_equal(bench.data[1], 7);

    shader_cache_set_source(&bench.processor.shaders, (CodeSource){"L1:\ns_branch L1"});
    run(&bench, (uint32_t[]){ONE_GROUP, WRITE(2, 7), END});
    assert_int_equal(bench.processor.outcome, GPU_HUNG);
    assert_int_equal(bench.data[2], 2);

    bench.processor.outcome = GPU_OK;
    shader_cache_set_source(&bench.processor.shaders, (CodeSource){"v_guess_b32 v0"});
    run(&bench, (uint32_t[]){ONE_GROUP, WRITE(2, 7), END});
    assert_contains(bench.processor.trouble.text, "unknown instruction v_guess_b32");
    assert_int_equal(bench.data[2], 2);
    tear_down(&bench);
}

static const char *count_decodings(void *count, Arena *arena, const char *assembly)
{
    (void)arena;
    ++*(unsigned *)count;
    return assembly;
}

TEST(a_shader_is_decoded_again_when_its_bytes_or_registers_change)
{
    PacketBench bench;
    unsigned count = 0;
    set_up(&bench);
    bench.processor.shaders.source = (CodeSource){store_s2_at_global_id, count_decodings, &count};
    run(&bench, (uint32_t[]){ONE_GROUP, PACKET(0x15, 1, 1, 1, 1), END});
    assert_int_equal(count, 1);
    run(&bench, (uint32_t[]){WRITE(DATA_WORDS, 7), ONE_GROUP, END});
    assert_int_equal(count, 2);
    run(&bench, (uint32_t[]){SET(0xb848, 1 << 21 | 2), PACKET(0x15, 1, 1, 1, 1), END});
    assert_int_equal(count, 3);
    tear_down(&bench);
}

TEST(gfx6_without_a_listing_is_refused)
{
    PacketBench bench;
    set_up(&bench);
    bench.processor.chip = bench.processor.shaders.disassembler.chip = &chips[GFX6];
    bench.processor.shaders.source.listing = NULL;
    run(&bench, (uint32_t[]){ONE_GROUP, END});
    assert_int_equal(bench.processor.outcome, GPU_UNABLE);
    assert_contains(bench.processor.trouble.text, "machine code of gfx6");
    tear_down(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_packet_does_its_work),
        cmocka_unit_test(what_cannot_be_done_is_named_and_ends_the_work),
        cmocka_unit_test(work_goes_on_after_a_hazard_and_after_nothing_graver),
        cmocka_unit_test(a_shader_is_decoded_again_when_its_bytes_or_registers_change),
        cmocka_unit_test(gfx6_without_a_listing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
