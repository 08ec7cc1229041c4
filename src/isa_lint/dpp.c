/* Finds a v_mov_b32_dpp that its one user could have absorbed. DPP permutes the first source of a
 * VOP2 instruction, or from GFX11 of a VOP3 one, and the second source must be a VGPR. A lane that
 * the masks turn off, or that has no source and no bound_ctrl, is not written (AMD's Vega and RDNA
 * 3 instruction set manuals, Data Parallel Primitives). */
#include "isa_lint/rules.h"

#include "base/text.h"
#include "isa_lint/dataflow.h"

#include <string.h>

enum { MOST_QUOTED = 4 };

typedef enum { COMMUTES, SUBTRACTS, SUBTRACTS_REVERSED } Order;

typedef struct {
    const char *mnemonics;
    Order order;
    unsigned bits; /* of the identity; 0 if there is none */
    uint32_t identity;
    uint32_t ignored; /* bits that may differ from it */
} Operator;

/* A float sum's identity is either zero: group arithmetic never has to keep a zero's sign. A 24-bit
 * multiply has none, since multiplying by 1 clears the top byte. */
static const Operator operators[] = {
    {"v_add?(_nc|_co)_[iu]32", COMMUTES, 32, 0},
    {"v_add?(_nc)_[iu]16", COMMUTES, 16, 0},
    {"v_add_f32", COMMUTES, 32, 0, 0x80000000},
    {"v_add_f16", COMMUTES, 16, 0, 0x8000},
    {"v_sub?(_nc|_co)_[iuf]32", SUBTRACTS, 32, 0},
    {"v_sub?(_nc)_[iuf]16", SUBTRACTS, 16, 0},
    {"v_subrev?(_nc|_co)_[iuf]32", SUBTRACTS_REVERSED, 32, 0},
    {"v_subrev_[uf]16", SUBTRACTS_REVERSED, 16, 0},
    {"v_xor_b32", COMMUTES, 32, 0},
    {"v_min_u32", COMMUTES, 32, 0xffffffff},
    {"v_min_i32", COMMUTES, 32, 0x7fffffff},
    {"v_min_f32", COMMUTES, 32, 0x7f800000},
    {"v_min_u16", COMMUTES, 16, 0xffff},
    {"v_min_i16", COMMUTES, 16, 0x7fff},
    {"v_min_f16", COMMUTES, 16, 0x7c00},
    {"v_max_u32", COMMUTES, 32, 0},
    {"v_max_i32", COMMUTES, 32, 0x80000000},
    {"v_max_f32", COMMUTES, 32, 0xff800000},
    {"v_max_u16", COMMUTES, 16, 0},
    {"v_max_i16", COMMUTES, 16, 0x8000},
    {"v_max_f16", COMMUTES, 16, 0xfc00},
    {"v_mul_@(u32_u24|i32_i24)", COMMUTES},
};

/* A move and its user. */
typedef struct {
    const Listing *listing;
    const Assembly *code;
    size_t move_at, user_at, old_at;
    const Instruction *move, *user;
    const Operator *arithmetic;
    const Operand *moved, *other; /* the user's two sources */
    bool moved_first;
    bool adds_bound_ctrl;
    bool keeps_other; /* unwritten lanes must come out as the other source */
    bool drops_old;   /* the instruction at old_at, which set the old value, can go */
} Pair;

static bool find_user(Pair *pair)
{
    Register result = first_register(&pair->move->operands[0]);
    for (size_t at = pair->move_at + 1; at < pair->code->count; at++) {
        pair->user_at = at;
        pair->user = &pair->code->instructions[at];
        if (instruction_reads(pair->user, result))
            return runs_straight(pair->code, pair->move_at, at);
        if (instruction_writes(pair->user, result))
            return false;
    }
    return false;
}

static bool match_operator(Pair *pair)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (mnemonic_matches(pair->user, operators[i].mnemonics))
            pair->arithmetic = &operators[i];
    const Operand *sources = &pair->user->operands[first_source(pair->user)];
    Register result = first_register(&pair->move->operands[0]);
    if (!pair->arithmetic || pair->user->operand_count != first_source(pair->user) + 2)
        return false;
    pair->moved_first = operand_names(&sources[0], result);
    pair->moved = &sources[!pair->moved_first];
    pair->other = &sources[pair->moved_first];
    return operand_names(pair->moved, result) && !operand_names(pair->other, result);
}

/* The hardware gives DPP to the second source of an integer v_subrev (ACO's README-ISA.md), which
 * is the minuend as in v_sub. So no instruction permutes an integer's subtrahend. */
static bool permutes_integer_subtrahend(const Pair *pair)
{
    return pair->arithmetic->order == (pair->moved_first ? SUBTRACTS_REVERSED : SUBTRACTS) &&
           !mnemonic_matches(pair->user, "*_f@(16|32)");
}

static bool has_dpp_form(const Pair *pair)
{
    const Instruction *user = pair->user;
    if (ends_with(user->suffix, "_dpp") || ends_with(user->suffix, "_sdwa") ||
        permutes_integer_subtrahend(pair))
        return false;
    if (strcmp(user->suffix, "_e32") == 0 || pair->listing->generation >= GFX11)
        return true;
    /* These have a VOP2 form on every chip, and DPP has room for a float's neg and abs. */
    return !user->modifier_count &&
           mnemonic_matches(user, "v_@(*_f16|*_f32|m??_[iu]32|xor_b32|mul_*|*_nc_u32)");
}

static bool is_used_once(const Pair *pair)
{
    const Assembly *code = pair->code;
    Register result = first_register(pair->moved);
    /* A carry that is read makes this half of a 64-bit operation. */
    if (first_source(pair->user) == 2 &&
        read_after(code, pair->user_at, first_register(&pair->user->operands[1])))
        return false;
    return instruction_writes(pair->user, result) || !read_after(code, pair->user_at, result);
}

static bool has_full_masks(const Instruction *move)
{
    const char *rows = instruction_modifier(move, "row_mask");
    const char *banks = instruction_modifier(move, "bank_mask");
    return (!rows || strcmp(rows, "0xf") == 0) && (!banks || strcmp(banks, "0xf") == 0);
}

/* Whether every lane names a lane that exists, as a shift's first ones don't. */
static bool only_permutes(const Instruction *move)
{
    static const char *const controls[] = {"quad_perm",       "row_ror",   "row_mirror",
                                           "row_half_mirror", "row_xmask", "row_share",
                                           "wave_rol",        "wave_ror",  "dpp8"};
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        if (instruction_modifier(move, controls[i]))
            return true;
    return false;
}

/* The value that the move leaves in unwritten lanes, if all of them got one constant. */
static bool find_old_value(Pair *pair, uint32_t *old)
{
    const Assembly *code = pair->code;
    const Operand *result = &pair->move->operands[0];
    if (!find_writer(code, pair->move_at, first_register(result), &pair->old_at) ||
        !constant_value(code, pair->move_at, result, old))
        return false;
    pair->drops_old = true;
    for (size_t at = pair->old_at + 1; at < pair->move_at; at++)
        pair->drops_old &= !instruction_reads(&code->instructions[at], first_register(result));
    return runs_straight(code, pair->old_at, pair->move_at) || all_lanes_run(code, pair->old_at);
}

static bool is_identity(const Pair *pair, uint32_t old)
{
    const Operator *arithmetic = pair->arithmetic;
    /* x - 0 is x, but 0 - x is not. */
    bool is_minuend = arithmetic->order == (pair->moved_first ? SUBTRACTS : SUBTRACTS_REVERSED);
    if (!arithmetic->bits || is_minuend || pair->moved->negate || pair->moved->absolute ||
        pair->other->negate || pair->other->absolute || pair->user->modifier_count)
        return false;
    uint32_t compared = UINT32_MAX >> (32 - arithmetic->bits) & ~arithmetic->ignored;
    return (old & compared) == arithmetic->identity;
}

/* Whether the lanes that the move doesn't write can still get their result. */
static bool settle_unwritten_lanes(Pair *pair)
{
    const Instruction *move = pair->move;
    bool full = has_full_masks(move), permutes = full && only_permutes(move);
    if (full && instruction_modifier(move, "bound_ctrl"))
        return true;
    if (permutes && (instruction_modifier(move, "fi") || all_lanes_run(pair->code, pair->move_at) ||
                     pair->listing->inactive_reads_undefined))
        return true;
    uint32_t old;
    if (!find_old_value(pair, &old))
        return false;
    pair->adds_bound_ctrl = full && old == 0;
    pair->keeps_other = !pair->adds_bound_ctrl;
    return pair->adds_bound_ctrl || is_identity(pair, old);
}

/* A VGPR that already holds the uniform source, or NULL. */
static const Operand *vector_copy(const Pair *pair)
{
    const Assembly *code = pair->code;
    for (size_t at = pair->user_at; at-- > 0 && runs_straight(code, at, pair->user_at);) {
        const Operand *source = moved_operand(&code->instructions[at]);
        const Operand *copy = &code->instructions[at].operands[0];
        if (source && copy->kind == OPERAND_VGPR && strcmp(source->text, pair->other->text) == 0 &&
            !written_between(code, at, pair->user_at, first_register(copy)) &&
            !written_between(code, at, pair->user_at, first_register(source)))
            return copy;
    }
    return NULL;
}

/* Whether the other source must first be moved to the destination. */
static bool needs_copy(const Pair *pair)
{
    if (pair->other->kind != OPERAND_VGPR)
        return pair->keeps_other || !vector_copy(pair);
    Register other = first_register(pair->other);
    return pair->keeps_other && !instruction_writes(pair->user, other) &&
           read_after(pair->code, pair->user_at, other);
}

static bool could_fuse(Pair *pair)
{
    return find_user(pair) && match_operator(pair) && has_dpp_form(pair) && is_used_once(pair) &&
           !written_between(pair->code, pair->move_at, pair->user_at,
                            first_register(&pair->move->operands[1])) &&
           settle_unwritten_lanes(pair) && (pair->drops_old || !needs_copy(pair));
}

/* The permuted source must come first, so a subtraction may have to turn round. */
static const char *fused_mnemonic(const Pair *pair)
{
    const char *mnemonic = pair->user->mnemonic;
    if (pair->moved_first || pair->arithmetic->order == COMMUTES)
        return mnemonic;
    return arena_printf(pair->listing->arena, "v_sub%s%s",
                        pair->arithmetic->order == SUBTRACTS ? "rev" : "",
                        strchr(mnemonic + strlen("v_"), '_'));
}

static void add_source(Text *text, const Operand *wrappers, const char *name)
{
    const char *bar = wrappers->absolute ? "|" : "";
    text_printf(text, ", %s%s%s%s", wrappers->negate ? "-" : "", bar, name, bar);
}

static void add_modifiers(Text *text, const Instruction *instruction)
{
    for (unsigned i = 0; i < instruction->modifier_count; i++) {
        const Modifier *modifier = &instruction->modifiers[i];
        text_printf(text, " %s%s%s", modifier->name, *modifier->value ? ":" : "", modifier->value);
    }
}

static void add_fused(Text *text, const Pair *pair)
{
    const char *result = pair->user->operands[0].text, *other = pair->other->text;
    if (needs_copy(pair)) {
        /* The move's register is free now, unless it is also the move's source. */
        result = strcmp(result, pair->move->operands[1].text) == 0 ? pair->moved->text : result;
        text_printf(text, "v_mov_b32 %s, %s; ", result, other);
        other = result;
    } else if (pair->other->kind != OPERAND_VGPR) {
        other = vector_copy(pair)->text;
    }
    result = pair->keeps_other ? other : result;
    text_printf(text, "%s_dpp %s", fused_mnemonic(pair), result);
    if (first_source(pair->user) == 2)
        text_printf(text, ", %s", pair->user->operands[1].text);
    add_source(text, pair->moved, pair->move->operands[1].text);
    add_source(text, pair->other, other);
    add_modifiers(text, pair->user);
    add_modifiers(text, pair->move);
    text_add(text, pair->adds_bound_ctrl ? " bound_ctrl:1" : "");
    if (strcmp(result, pair->user->operands[0].text) != 0)
        text_printf(text, ", with %s in place of %s from here on", result,
                    pair->user->operands[0].text);
}

static void quote_pair(Text *text, const Pair *pair)
{
    text_printf(text, "%sline %u: ", text->length ? "\n" : "", pair->move->line);
    if (pair->drops_old)
        text_printf(text, "%s; ", pair->code->instructions[pair->old_at].text);
    text_printf(text, "%s; %s\n  could be: ", pair->move->text, pair->user->text);
    add_fused(text, pair);
}

Remark check_dpp_combining(const Listing *listing)
{
    const Assembly *code = &listing->code;
    /* An instruction can absorb only one of its sources. */
    bool *absorbed = ARENA_NEW(listing->arena, bool, code->count);
    Text text = {0};
    unsigned found = 0;
    for (size_t at = 0; at < code->count; at++) {
        Pair pair = {listing, code, at, .move = &code->instructions[at]};
        if (strcmp(pair.move->mnemonic, "v_mov_b32") != 0 ||
            !ends_with(pair.move->suffix, "_dpp") || !could_fuse(&pair) || absorbed[pair.user_at])
            continue;
        absorbed[pair.user_at] = true;
        if (found++ < MOST_QUOTED)
            quote_pair(&text, &pair);
    }
    if (!found)
        return (Remark){STATUS_PASS};
    if (found > MOST_QUOTED)
        text_printf(&text, "\nand %u more", found - MOST_QUOTED);
    return (Remark){STATUS_WARN,
                    "Missed optimization: a v_mov_b32_dpp stands apart from the one instruction "
                    "that uses it, which has a DPP form.",
                    text_finish(&text, listing->arena)};
}
