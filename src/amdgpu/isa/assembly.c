#include "amdgpu/isa/assembly.h"

#include "amdgpu/isa/disassembler_fallback.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INSTRUCTIONS = 1 << 18, MAX_REPEATS = 1 << 10 };

typedef struct {
    Arena *arena;
    Assembly *assembly;
    Error *error;
    unsigned offset;
} AssemblyParser;

/* Ends the token at a comma or a space that is outside brackets. NULL at the end of the line. */
static char *next_token(char **cursor, bool *comma)
{
    char *start = *cursor + strspn(*cursor, " \t"), *end = start;
    for (int depth = 0; *end && (depth > 0 || (*end != ',' && *end != ' ')); end++)
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
    *comma = *end == ',';
    *cursor = *end ? end + 1 : end;
    bool empty = !*start;
    *end = '\0';
    return empty ? NULL : start;
}

static void set_mnemonic(Instruction *instruction, char *token)
{
    static const char *const suffixes[] = {"_e64_dpp", "_dpp", "_sdwa", "_e32", "_e64", ""};
    const char *const *suffix = suffixes;
    while (!ends_with(token, *suffix))
        suffix++;
    token[strlen(token) - strlen(*suffix)] = '\0';
    instruction->mnemonic = token;
    instruction->suffix = *suffix;
}

static bool add_modifier(Instruction *instruction, char *token, Error *error)
{
    if (instruction->modifier_count == MAX_MODIFIERS)
        return error_set(error, "too many modifiers");
    char *colon = strchr(token, ':');
    if (colon)
        *colon = '\0';
    instruction->modifiers[instruction->modifier_count++] =
        (Modifier){token, colon ? colon + 1 : ""};
    return true;
}

static bool add_operand(Instruction *instruction, char *token, Error *error)
{
    if (instruction->operand_count == MAX_OPERANDS)
        return error_set(error, "too many operands");
    return operand_parse(token, &instruction->operands[instruction->operand_count++]) ||
           error_set(error, "malformed operand %s", token);
}

/* Commas join the operands, and spaces the modifiers after them. */
static bool parse_fields(Instruction *instruction, char *cursor, Error *error)
{
    bool comma, is_operand = true;
    char *token = next_token(&cursor, &comma);
    if (!token)
        return error_set(error, "no mnemonic");
    set_mnemonic(instruction, token);
    for (; (token = next_token(&cursor, &comma)); is_operand = comma)
        if (!(is_operand ? add_operand : add_modifier)(instruction, token, error))
            return false;
    return true;
}

static void parse_encoding(Instruction *instruction, const char *comment)
{
    while (instruction->word_count < MAX_ENCODING_WORDS) {
        char *end;
        uint32_t word = (uint32_t)strtoul(comment, &end, 16);
        if (end == comment)
            return;
        instruction->words[instruction->word_count++] = word;
        comment = end;
    }
}

static bool append(AssemblyParser *parser, const Instruction *instruction)
{
    Assembly *assembly = parser->assembly;
    if (assembly->count == MAX_INSTRUCTIONS)
        return error_set(parser->error, "more than %d instructions", MAX_INSTRUCTIONS);
    *ARENA_PUSH(parser->arena, assembly->instructions, assembly->count) = *instruction;
    return true;
}

static bool parse_instruction(AssemblyParser *parser, const char *text, const char *comment,
                              unsigned line)
{
    Instruction blank = {.text = text, .line = line, .offset = parser->offset};
    parse_encoding(&blank, comment);
    blank.text = text = fallback_respell_dpp(parser->arena, text, blank.words, blank.word_count);
    parser->offset += 4 * blank.word_count;
    for (char *part = arena_strdup(parser->arena, text), *next; *text && part; part = next) {
        next = strstr(part, "::");
        Instruction instruction = blank;
        instruction.dual = next != NULL;
        if (next) {
            *next = '\0';
            next += 2;
        }
        if (!parse_fields(&instruction, part, parser->error) || !append(parser, &instruction))
            return false;
    }
    return true;
}

/* ACO prints a run of equal instructions once. */
static bool parse_repeats(AssemblyParser *parser, const char *number)
{
    const Assembly *assembly = parser->assembly;
    unsigned long repeats = strtoul(number, NULL, 10);
    if (!assembly->count || repeats > MAX_REPEATS)
        return error_set(parser->error, "malformed repetition");
    size_t halves = assembly->count > 1 && assembly->instructions[assembly->count - 2].dual ? 2 : 1;
    for (size_t i = 0; i < repeats * halves; i++) {
        Instruction earlier = assembly->instructions[assembly->count - halves];
        if (!append(parser, &earlier))
            return false;
    }
    return true;
}

/* Newer versions of LLVM put a remark after a register that they find out of place. */
static char *drop_remarks(char *text)
{
    for (char *start, *end; (start = strstr(text, "/*")) && (end = strstr(start, "*/"));)
        memmove(start, end + 2, strlen(end + 2) + 1);
    return text;
}

static bool parse_line(AssemblyParser *parser, char *text, const char *comment, unsigned line)
{
    static const char repeated[] = "(then repeated ";
    Assembly *assembly = parser->assembly;
    if (starts_with(text, repeated))
        return parse_repeats(parser, text + strlen(repeated));
    if (!ends_with(text, ":"))
        return parse_instruction(parser, text, comment, line);
    text[strlen(text) - 1] = '\0';
    *ARENA_PUSH(parser->arena, assembly->labels, assembly->label_count) =
        (Label){text, assembly->count};
    return true;
}

bool assembly_parse(Arena *arena, const char *text, Assembly *assembly, Error *error)
{
    *assembly = (Assembly){0};
    AssemblyParser parser = {arena, assembly, error};
    char *rest = arena_strdup(arena, text);
    for (unsigned line = 1; rest; line++) {
        char *comment = strsep(&rest, "\n");
        char *code = trim(drop_remarks(strsep(&comment, ";")));
        if (!parse_line(&parser, code, comment ? comment : "", line))
            return error_set(error, "machine code line %u: %s: %s", line, error->text, code);
    }
    return assembly->count || error_set(error, "the machine code is empty");
}

const Label *assembly_label(const Assembly *assembly, const char *name)
{
    if (starts_with(name, ".L"))
        name += 2;
    for (size_t i = 0; i < assembly->label_count; i++)
        if (strcmp(assembly->labels[i].name, name) == 0)
            return &assembly->labels[i];
    return NULL;
}

const char *instruction_modifier(const Instruction *instruction, const char *name)
{
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        if (strcmp(instruction->modifiers[i].name, name) == 0)
            return instruction->modifiers[i].value;
    return NULL;
}
