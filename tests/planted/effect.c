#include "effect.h"

#include "base/text.h"
#include "origin.h"
#include "path.h"
#include "value.h"

#include <math.h>

/* Where `reused` keeps a result. Spots with the same opcode, mode and operand share one. */
typedef struct Cell {
    uint32_t key[4];
    uint32_t value, filled; /* variables */
} Cell;

typedef struct {
    Spot spot;
    Cursor cursor;
    Effects *effects;
    Value operands[3], result; /* `result` has an id once it has been asked for */
    Value index, accumulator;  /* inside `fold` */
} Scope;

static Value evaluate(Scope *scope, const Formula *formula);

static Value argument(Scope *scope, const Formula *form, size_t index)
{
    return evaluate(scope, &form->arguments[index]);
}

static uint32_t word_id(Scope *scope, Value value)
{
    return value_convert(scope->cursor, value, word_type).id;
}

static Scope scope_of(Effects *effects, const Spot *spot, SpirvOp *at)
{
    Scope scope = {*spot, {spot->module, at}, effects};
    for (unsigned i = 0; i < COUNT_OF(scope.operands); i++) {
        const SpirvOp *operand = spot_operand(spot, i);
        scope.operands[i] = operand ? value_defined_by(spot->module, operand) : value_number(0);
    }
    scope.result = (Value){0, value_defined_by(spot->module, spot->op).type};
    scope.index = scope.accumulator = value_number(0);
    return scope;
}

/* The spot's instruction again, with the first `count` operands replaced. */
static Value reissue(const Scope *scope, const Value *operands, size_t count, SpvOp code, int mode)
{
    const Spot *spot = &scope->spot;
    const SpirvOp *op = spot->op;
    uint32_t *words = arena_copy(spot->module->arena, op->words, op->count, sizeof *words);
    ValueType type = scope->result.type;
    for (unsigned i = 0; i < COUNT_OF(scope->operands) && scope->operands[i].id; i++) {
        Value old = scope->operands[i], new = i < count ? operands[i] : old;
        /* A group operation follows its operand into another type. */
        if (i == 0 && new.id && type_equal(old.type, type) && first_operand_word(op) > 3 &&
            !(spot->start && is_arithmetic(op)))
            type.scalar = old.type.scalar = new.type.scalar;
        words[operand_word(spot->module, op, spot_index(spot, i))] =
            value_convert(scope->cursor, new, old.type).id;
    }
    if (mode >= 0 && spirv_has_group_operation(op->code)) {
        words[SPIRV_GROUP_OPERATION_WORD] = (uint32_t)mode;
        spirv_add_capability(spot->module, SpvCapabilityGroupNonUniformArithmetic);
    }
    bool drops_cluster = mode >= 0 && scope->operands[1].id;
    return value_emit(scope->cursor, code, type, (Spirv){words + 3, op->count - 3 - drops_cluster});
}

/* Evaluates the form's arguments from `skipped` on, and returns their number. */
static size_t take_operands(Scope *scope, const Formula *form, size_t skipped, Value *operands)
{
    for (size_t i = skipped; i < form->count; i++)
        operands[i - skipped] = argument(scope, form, i);
    return form->count - skipped;
}

static Value repeat(Scope *scope, const Formula *form, size_t skipped, SpvOp code, int mode)
{
    Value operands[COUNT_OF(scope->operands)] = {0};
    return reissue(scope, operands, take_operands(scope, form, skipped, operands), code, mode);
}

/* Like a missing operand, a path that leads nowhere gives 0. */
static Value at_path(Scope *scope, const Formula *form)
{
    const SpirvOp *value = path_value(&scope->spot, form->head);
    return value ? value_defined_by(scope->spot.module, value) : value_number(0);
}

static Value like(Scope *scope, const Formula *form)
{
    Spot end;
    if (!path_follow(&scope->spot, form->arguments[0].head, &end) || !end.op->type)
        return value_number(0);
    Scope there = scope_of(scope->effects, &end, scope->cursor.at);
    Value operands[COUNT_OF(scope->operands)] = {0};
    return reissue(&there, operands, take_operands(scope, form, 1, operands), end.op->code, -1);
}

/* The user again, with another value in place of the result. */
static Value used(Scope *scope, const Formula *form)
{
    Spot user;
    unsigned index = scope->spot.use.index;
    if (!path_follow(&scope->spot, "user", &user) || !user.op->type ||
        index >= COUNT_OF(scope->operands))
        return value_number(0);
    Scope there = scope_of(scope->effects, &user, scope->cursor.at);
    Value operands[COUNT_OF(scope->operands)];
    memcpy(operands, there.operands, sizeof operands);
    operands[index] = argument(scope, form, 0);
    return reissue(&there, operands, COUNT_OF(operands), user.op->code, -1);
}

static Value result(Scope *scope, const Formula *form)
{
    if (!scope->result.id)
        scope->result = repeat(scope, form, 0, scope->spot.op->code, -1);
    return scope->result;
}

static Value group(Scope *scope, SpvOp code, ValueType type, Spirv operands)
{
    uint32_t words[4] = {word_id(scope, value_number(SpvScopeSubgroup))};
    memcpy(words + 1, operands.words, operands.count * sizeof *words);
    spirv_add_capability(scope->spot.module, code == SpvOpGroupNonUniformShuffle
                                                 ? SpvCapabilityGroupNonUniformShuffle
                                                 : SpvCapabilityGroupNonUniformBallot);
    return value_emit(scope->cursor, code, type, (Spirv){words, operands.count + 1});
}

static const ValueType ballot_type = {SCALAR_U32, 4, false}, bool_type = {SCALAR_BOOL, 1, false};

static Value ballot(Scope *scope, Value condition)
{
    uint32_t id = value_convert(scope->cursor, condition, bool_type).id;
    return group(scope, SpvOpGroupNonUniformBallot, ballot_type, SPIRV_WORDS(id));
}

static Value part(Scope *scope, Value vector, uint64_t index)
{
    return value_emit(scope->cursor, SpvOpCompositeExtract, (ValueType){vector.type.scalar, 1},
                      SPIRV_WORDS(vector.id, (uint32_t)index));
}

static Value count_bits(Scope *scope, SpvGroupOperation mode, Value bits)
{
    uint32_t id = value_convert(scope->cursor, bits, ballot_type).id;
    return group(scope, SpvOpGroupNonUniformBallotBitCount, word_type, SPIRV_WORDS(mode, id));
}

static Value find_lane(Scope *scope, SpvOp code)
{
    uint32_t id = ballot(scope, value_number(1)).id;
    return group(scope, code, word_type, SPIRV_WORDS(id));
}

static Value shuffle(Scope *scope, const Formula *form)
{
    Value value = argument(scope, form, 0);
    uint32_t lane = word_id(scope, argument(scope, form, 1));
    return group(scope, SpvOpGroupNonUniformShuffle, value.type, SPIRV_WORDS(value.id, lane));
}

/* 0, 1, 2 and so on, as wide as the type. */
static Value indices(Scope *scope, ValueType type)
{
    uint32_t ids[MAX_COMPONENTS];
    for (unsigned i = 0; i < type.width; i++)
        ids[i] = word_id(scope, value_number(i));
    return type.width < 2
               ? value_number(0)
               : value_emit(scope->cursor, SpvOpCompositeConstruct,
                            (ValueType){SCALAR_U32, type.width}, (Spirv){ids, type.width});
}

static bool is_named(const Scope *scope, const char *part_of_name)
{
    return strstr(opcode_name(scope->spot.op->code), part_of_name) != NULL;
}

static Value identity(Scope *scope)
{
    ValueType type = scope->operands[0].type;
    bool is_min = is_named(scope, "Min"), is_max = is_named(scope, "Max");
    uint64_t bits = is_min || is_named(scope, "And") ? UINT64_MAX : 0;
    if (is_named(scope, "Mul"))
        return value_convert(scope->cursor, value_number(1), type);
    if ((is_min || is_max) && scalar_is_float(type.scalar))
        bits = float_from_double(type.scalar, is_min ? INFINITY : -INFINITY);
    else if (is_named(scope, "SM"))
        bits ^= scalar_top_bit(type.scalar);
    return value_constant(scope->cursor, type, bits);
}

static Value combine(Scope *scope, const Formula *form)
{
    static const char *const symbols[][2] = {{"Add", "+"}, {"Mul", "*"}, {"And", "&"}, {"Xor", "^"},
                                             {"Or", "|"},  {"Min", "<"}, {"", ">"}};
    Value left = argument(scope, form, 0), right = argument(scope, form, 1);
    size_t row = 0;
    while (!is_named(scope, symbols[row][0]))
        row++;
    Value value = value_operate(scope->cursor, symbols[row][1], left, right);
    return strchr("<>", *symbols[row][1]) ? value_select(scope->cursor, value, left, right) : value;
}

static Value fold(Scope *scope, const Formula *form)
{
    scope->accumulator = argument(scope, form, 0);
    for (unsigned lane = 0; lane < scope->effects->lanes; lane++) {
        scope->index = value_number(lane);
        scope->accumulator = argument(scope, form, 1);
    }
    return scope->accumulator;
}

static SpirvOp *entry_label(const Scope *scope)
{
    SpirvOp *op = scope->spot.op->function;
    while (op->code != SpvOpLabel)
        op++;
    return op;
}

/* Evaluates before the function's first branch, where every lane is active. */
static Value hoisted(Scope *scope, const Formula *form)
{
    Scope early = *scope;
    early.cursor.at = block_end(entry_label(scope));
    early.result.id = 0;
    for (unsigned i = 0; i < COUNT_OF(early.operands) && early.operands[i].id; i++) {
        const SpirvOp *variable =
            loaded_variable(scope->spot.module, spot_operand(&scope->spot, i));
        if (variable)
            early.operands[i] = value_emit(early.cursor, SpvOpLoad, early.operands[i].type,
                                           SPIRV_WORDS(variable->id));
    }
    return argument(&early, form, 0);
}

static uint32_t new_variable(Scope *scope, ValueType type)
{
    SpirvModule *module = scope->spot.module;
    uint32_t zero = value_constant(scope->cursor, type, 0).id,
             type_id = spirv_type_id(module, type);
    uint32_t pointer =
        spirv_declare(module, SpvOpTypePointer, 0, SPIRV_WORDS(SpvStorageClassFunction, type_id));
    spirv_insert(module, entry_label(scope) + 1, SpvOpVariable,
                 SPIRV_WORDS(pointer, module->next_id, SpvStorageClassFunction, zero));
    return module->next_id++;
}

static const Cell *find_cell(Scope *scope, ValueType type)
{
    const SpirvOp *op = scope->spot.op, *operand = spot_operand(&scope->spot, 0);
    const SpirvOp *variable = operand ? loaded_variable(scope->spot.module, operand) : NULL;
    Cell cell = {{op->function->id, op->code,
                  spirv_has_group_operation(op->code) ? op->words[SPIRV_GROUP_OPERATION_WORD] : 0,
                  variable ? variable->id : scope->operands[0].id}};
    Effects *effects = scope->effects;
    for (size_t i = 0; i < effects->cell_count; i++)
        if (memcmp(effects->cells[i].key, cell.key, sizeof cell.key) == 0)
            return &effects->cells[i];
    cell.value = new_variable(scope, type);
    cell.filled = new_variable(scope, bool_type);
    return memcpy(ARENA_PUSH(scope->spot.module->arena, effects->cells, effects->cell_count), &cell,
                  sizeof cell);
}

/* What the lane got the first time that it met this operation on this operand. */
static Value reused(Scope *scope, const Formula *form)
{
    Cursor cursor = scope->cursor;
    Value value = argument(scope, form, 0);
    const Cell *cell = find_cell(scope, value.type);
    Value filled = value_emit(cursor, SpvOpLoad, bool_type, SPIRV_WORDS(cell->filled));
    value = value_select(
        cursor, filled, value_emit(cursor, SpvOpLoad, value.type, SPIRV_WORDS(cell->value)), value);
    spirv_insert(cursor.module, cursor.at, SpvOpStore, SPIRV_WORDS(cell->value, value.id));
    spirv_insert(cursor.module, cursor.at, SpvOpStore,
                 SPIRV_WORDS(cell->filled, value_constant(cursor, bool_type, 1).id));
    return value;
}

static Value choose(Scope *scope, const Formula *form)
{
    Value condition = argument(scope, form, 0), yes = argument(scope, form, 1);
    return value_select(scope->cursor, condition, yes, argument(scope, form, 2));
}

static Value all_components(Scope *scope, const Formula *form)
{
    Value value = argument(scope, form, 0);
    return value.type.width > 1
               ? value_emit(scope->cursor, SpvOpAll, bool_type, SPIRV_WORDS(value.id))
               : value;
}

static Value bit(Scope *scope, const Formula *form)
{
    Value bits = value_bits(scope->cursor, argument(scope, form, 0));
    bits = value_operate(scope->cursor, ">>", bits, argument(scope, form, 1));
    bits = value_operate(scope->cursor, "&", bits, value_number(1));
    return value_operate(scope->cursor, "!=", bits, value_number(0));
}

#define WORD(name, value)                                                                          \
    static Value name(Scope *scope, const Formula *form __attribute__((unused)))                   \
    {                                                                                              \
        return value;                                                                              \
    }

#define OWN_OPCODE scope->spot.op->code
WORD(x_word, scope->operands[0])
WORD(a_word, scope->operands[1])
WORD(b_word, scope->operands[2])
WORD(i_word, scope->index)
WORD(acc_word, scope->accumulator)
WORD(identity_word, identity(scope))
WORD(component_word, indices(scope, scope->operands[0].type))
WORD(word_word, indices(scope, scope->result.type))
WORD(lane_word, count_bits(scope, SpvGroupOperationExclusiveScan, value_number(UINT32_MAX)))
WORD(size_word, count_bits(scope, SpvGroupOperationReduce, value_number(UINT32_MAX)))
WORD(rank_word, count_bits(scope, SpvGroupOperationExclusiveScan, ballot(scope, value_number(1))))
WORD(count_word, count_bits(scope, SpvGroupOperationReduce, ballot(scope, value_number(1))))
WORD(mask_word, part(scope, ballot(scope, value_number(1)), 0))
WORD(first_word, find_lane(scope, SpvOpGroupNonUniformBallotFindLSB))
WORD(last_word, find_lane(scope, SpvOpGroupNonUniformBallotFindMSB))
WORD(op_word, repeat(scope, form, 0, OWN_OPCODE, -1))
WORD(reduce_word, repeat(scope, form, 0, OWN_OPCODE, SpvGroupOperationReduce))
WORD(inclusive_word, repeat(scope, form, 0, OWN_OPCODE, SpvGroupOperationInclusiveScan))
WORD(exclusive_word, repeat(scope, form, 0, OWN_OPCODE, SpvGroupOperationExclusiveScan))
WORD(as_word, repeat(scope, form, 1, opcode_named(form->arguments[0].head), -1))
WORD(ballot_word, part(scope, ballot(scope, argument(scope, form, 0)), 0))
WORD(part_word, part(scope, argument(scope, form, 0), argument(scope, form, 1).number))
WORD(bits_word, value_bits(scope->cursor, argument(scope, form, 0)))

static Value operate(Scope *scope, const Formula *form)
{
    Value value = argument(scope, form, 0);
    for (size_t i = 1; i < form->count; i++)
        value = value_operate(scope->cursor, form->head, value, argument(scope, form, i));
    return value;
}

static Value convert(Scope *scope, const Formula *form)
{
    ValueType type;
    type_parse(form->head, &type);
    Value value = argument(scope, form, 0);
    return value_convert(scope->cursor, value, (ValueType){type.scalar, value.type.width});
}

static bool parse_number(const char *text, uint64_t *number)
{
    bool parsed = parse_u64(text + (*text == '-'), number);
    *number = *text == '-' ? -*number : *number;
    return parsed;
}

static Value number(Scope *scope __attribute__((unused)), const Formula *form)
{
    Value value = value_number(0);
    parse_number(form->head, &value.number);
    return value;
}

typedef struct {
    const char *name;
    Value (*evaluate)(Scope *scope, const Formula *form);
    size_t least, most; /* arguments */
} Word;

static const Word words[] = {
    {"x", x_word},
    {"a", a_word},
    {"b", b_word},
    {"r", result},
    {"identity", identity_word},
    {"component", component_word},
    {"word", word_word},
    {"lane", lane_word},
    {"size", size_word},
    {"rank", rank_word},
    {"count", count_word},
    {"mask", mask_word},
    {"first", first_word},
    {"last", last_word},
    {"i", i_word},
    {"acc", acc_word},
    {"op", op_word, 1, 3},
    {"reduce", reduce_word, 1, 1},
    {"inclusive", inclusive_word, 1, 1},
    {"exclusive", exclusive_word, 1, 1},
    {"as", as_word, 1, 3},
    {"like", like, 2, 4},
    {"used", used, 1, 1},
    {"if", choose, 3, 3},
    {"all", all_components, 1, 1},
    {"bit", bit, 2, 2},
    {"bits", bits_word, 1, 1},
    {"part", part_word, 2, 2},
    {"ballot", ballot_word, 1, 1},
    {"shuffle", shuffle, 2, 2},
    {"combine", combine, 2, 2},
    {"fold", fold, 2, 2},
    {"hoisted", hoisted, 1, 1},
    {"reused", reused, 1, 1},
};

static Word find_word(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(words[i].name, name) == 0)
            return words[i];
    ValueType type;
    if (is_path(name))
        return (Word){name, at_path};
    if (is_operator(name))
        return (Word){name, operate, 2, SIZE_MAX};
    if (type_parse(name, &type))
        return (Word){name, convert, 1, 1};
    return (Word){name, parse_number(name, &(uint64_t){0}) ? number : NULL};
}

static Value evaluate(Scope *scope, const Formula *formula)
{
    return find_word(formula->head).evaluate(scope, formula);
}

bool effect_check(const Formula *formula, Error *error)
{
    Word word = find_word(formula->head);
    if (!word.evaluate)
        return error_set(error, "there is no word '%s'", formula->head);
    if (formula->count < word.least || formula->count > word.most)
        return error_set(error, "'%s' can't take %zu arguments", word.name, formula->count);
    bool names_opcode = word.evaluate == as_word;
    if (names_opcode && !opcode_named(formula->arguments[0].head))
        return error_set(error, "there is no opcode '%s'", formula->arguments[0].head);
    bool names_path = word.evaluate == like;
    if (names_path && !is_path(formula->arguments[0].head))
        return error_set(error, "there is no path '%s'", formula->arguments[0].head);
    for (size_t i = names_opcode || names_path; i < formula->count; i++)
        if (!effect_check(&formula->arguments[i], error))
            return false;
    return true;
}

uint32_t effect_emit(Effects *effects, const Spot *spot, const Formula *formula, SpirvOp *at,
                     const SpirvOp *model)
{
    Scope scope = scope_of(effects, spot, at);
    if (at != spot->op)
        scope.result.id = spot->op->id;
    Value value = evaluate(&scope, formula);
    return value_convert(scope.cursor, value, value_defined_by(spot->module, model).type).id;
}
