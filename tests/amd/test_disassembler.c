/* From words to text, with the system's LLVM. */
#include "machine.h"

#include "amdgpu/isa/disassembler.h"
#include "amdgpu/isa/disassembler_fallback.h"

#include <stdlib.h>

#define END_GFX9 0xbf810000
#define END_GFX11 0xbfb00000

static const char *text_of(Arena *arena, Generation generation, const uint32_t *words,
                           size_t *count)
{
    Disassembler disassembler = {&chips[generation]};
    Error error;
    const char *text = disassemble(&disassembler, arena, words, count, WAVE_LANES, &error);
    disassembler_free(&disassembler);
    if (!text)
        fail_msg("%s", error.text);
    return text;
}

TEST(reading_follows_branches_and_stops_before_the_constants)
{
    Arena arena = {0};
    const uint32_t words[] = {0xbf850001, END_GFX9, 0xbf800000, 0xbf82fffd, 0xffffffff, 0xffffffff};
    size_t count = COUNT_OF(words);
    const char *text = text_of(&arena, GFX9, words, &count);
    assert_int_equal(count, 4);
    assert_contains(text, "s_cbranch_scc1 L8 ; bf850001\nL4:\n\ts_endpgm");
    assert_contains(text, "L8:\n\ts_nop 0 ; bf800000\n\ts_branch L4 ;");
    arena_free(&arena);
}

TEST(what_llvm_cannot_read_is_spelled_out)
{
    static const struct {
        Generation generation;
        uint32_t words[3];
        const char *text;
    } rows[] = {
        {GFX9,
         {0x7c4802fa, 0xff08b103, END_GFX9},
         "v_cmp_gt_f16_dpp vcc, v3, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 "
         ";"},
        {GFX9, {0x7d9804fa, 0xff093403, END_GFX9}, "v3, v2 wave_rol:1 row_mask"},
        {GFX11, {0x7e163984, END_GFX11}, "v_mov_b16_e32 v11, v132 ;"},
        {GFX11, {0x7e0238fd, END_GFX11}, "v_mov_b16_e32 v1, src_scc ;"},
        {GFX11, {0x7e0202fa, 0xff18b102, END_GFX11}, "v_mov_b32_dpp v1, -v2 quad_perm:[1,0,3,2]"},
        {GFX11, {0xd5810001, 0x02010102, END_GFX11}, "v_mov_b32_e64 v1, v2 ; d5810001 02010102"},
        {GFX9, {0xd1ff8001, 0x040e0502, END_GFX9}, "v_add3_u32 v1, v2, v2, v3 clamp ;"},
        {GFX11,
         {0xf4281a08, 0xf8000130, END_GFX11},
         "s_buffer_load_b128 s[104:107], s[16:19], 0x130 ;"},
        {GFX11, {0xf42c1934, 0xf8000130, END_GFX11}, "_b256 s[100:107], s[104:107], 0x130 ;"},
        {GFX11,
         {0xe0500000, 0x805a0100, END_GFX11},
         "buffer_load_b32 v1, v0, s[104:107], 0 offen ;"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t count = COUNT_OF(rows[i].words);
        const char *text = text_of(&arena, rows[i].generation, rows[i].words, &count);
        assert_contains(text, rows[i].text);
        assert_contains(text, "s_endpgm");
    }
    arena_free(&arena);
}

TEST(a_listing_keeps_its_line_numbers_when_respelled)
{
    Arena arena = {0};
    const char *compare =
        "(invalid instruction) ; 7c4802fa\n(invalid instruction) ; ff08b103\nend\n";
    assert_contains(fallback_respell_listing(&arena, compare, GFX9, 64),
                    "bound_ctrl:1 ; 7c4802fa ff08b103\n\nend");
    const char *other = "(invalid instruction) ; ffffffff\n";
    assert_string_equal(fallback_respell_listing(&arena, other, GFX11, 64), other);
    arena_free(&arena);
}

static GpuOutcome decode_words(Generation generation, uint32_t first, uint32_t second, Error *error)
{
    Arena arena = {0};
    MachineProgram program;
    ShaderConfig config = config_for(generation, WAVE_LANES);
    const char *text = arena_printf(&arena, INVALID_INSTRUCTION " ; %08x %08x", first, second);
    GpuOutcome outcome = program_decode(&arena, text, &config, &program, error);
    arena_free(&arena);
    return outcome;
}

TEST(dpp_on_packed_or_wide_math_is_illegal_and_other_unreadable_words_blame_nobody)
{
    Error error;
    assert_int_equal(decode_words(GFX11, 0xcc0ffa01, 0x18020cfa, &error), GPU_ILLEGAL);
    assert_contains(error.text, "the ISA forbids it: cc0ffa01 18020cfa");
    assert_int_equal(decode_words(GFX12, 0x3e080cfa, 0xff08b104, &error), GPU_ILLEGAL);
    assert_int_equal(decode_words(GFX12, 0xd51f0004, 0x00020cfa, &error), GPU_ILLEGAL);
    assert_int_equal(decode_words(GFX11, 0x3e080cfa, 0xff08b104, &error), GPU_UNABLE);
    assert_int_equal(decode_words(GFX10, 0xcc20fa01, 0x18020cfa, &error), GPU_ILLEGAL);
    assert_int_equal(decode_words(GFX11, 0xd73c0002, 0x000204fa, &error), GPU_ILLEGAL);
    assert_int_equal(decode_words(GFX11, 0xcc20fa01, 0x18020cfa, &error), GPU_UNABLE);
    assert_contains(error.text, "LLVM can't read the instruction: cc20fa01");
}

TEST(a_chip_that_no_llvm_knows_names_the_package)
{
    Chip future = chips[GFX12];
    future.least_llvm = 99;
    Error error;
    assert_false(llvm_load(&future, &(Llvm){0}, &error));
    assert_contains(error.text, "libllvm99");
}

TEST(a_remembered_instruction_is_told_from_one_with_another_literal_or_wave_size)
{
    /* v_mov_b32 v1, 0x1234; the same with 0x5678; v_cmp_eq_u32 vcc, v0, v1; s_endpgm */
    const uint32_t words[] = {0x7e0202ff, 0x1234, 0x7e0202ff, 0x5678, 0x7d840300, END_GFX9};
    Arena arena = {0};
    Disassembler disassembler = {&chips[GFX10_3]};
    for (unsigned round = 0; round < 4; round++) {
        size_t count = COUNT_OF(words);
        const char *text =
            disassemble(&disassembler, &arena, words, &count, 32u << round % 2, &(Error){0});
        assert_non_null(text);
        assert_contains(text, "v1, 0x1234 ; 7e0202ff 00001234\n\tv_mov_b32_e32 v1, 0x5678 ;");
        assert_contains(text, round % 2 ? " vcc, v0, v1" : " vcc_lo, v0, v1");
    }
    disassembler_free(&disassembler);
    arena_free(&arena);
}

TEST(the_first_word_of_a_dpp_instruction_is_never_remembered_alone)
{
    const uint32_t plain[] = {0x7e020302, 0, 0}, dpp[] = {0x7e0202fa, 0, 0};
    TextCache *cache = text_cache_new();
    size_t length;
    text_cache_add(cache, plain, 1, "plain");
    text_cache_add(cache, dpp, 1, "misread");
    assert_null(text_cache_find(cache, dpp, &length));
    assert_string_equal(text_cache_find(cache, plain, &length), "plain");
    assert_int_equal(length, 1);
    free(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_follows_branches_and_stops_before_the_constants),
        cmocka_unit_test(what_llvm_cannot_read_is_spelled_out),
        cmocka_unit_test(a_listing_keeps_its_line_numbers_when_respelled),
        cmocka_unit_test(
            dpp_on_packed_or_wide_math_is_illegal_and_other_unreadable_words_blame_nobody),
        cmocka_unit_test(
            a_remembered_instruction_is_told_from_one_with_another_literal_or_wave_size),
        cmocka_unit_test(the_first_word_of_a_dpp_instruction_is_never_remembered_alone),
        cmocka_unit_test(a_chip_that_no_llvm_knows_names_the_package),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
