#include "base/escape.h"

#include <ctype.h>
#include <string.h>

/* The length of the UTF-8 character at `bytes` (RFC 3629), or 0 if there is none. */
static size_t decode_utf8(const char *bytes, size_t length, uint32_t *point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *point = (unsigned char)bytes[0];
    if (*point < 0x80)
        return 1;
    size_t count = *point >= 0xf0 ? 4 : *point >= 0xe0 ? 3 : 2;
    if (*point < 0xc0 || *point >= 0xf8 || count > length)
        return 0;
    *point &= 0x7fu >> count;
    for (size_t i = 1; i < count; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *point = *point << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *point >= 0xd800 && *point <= 0xdfff;
    return *point >= smallest[count] && *point <= 0x10ffff && !surrogate ? count : 0;
}

static bool is_printable(uint32_t point)
{
    static const uint32_t hidden[][2] = {
        {0x00, 0x1f},     /* C0 controls */
        {0x7f, 0x9f},     /* delete and C1 controls, which some terminals obey */
        {0x2028, 0x202e}, /* line separators and direction overrides */
        {0x2066, 0x2069}, /* direction isolates */
        {0xfffe, 0xffff}, /* forbidden in XML */
    };
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        if (point >= hidden[i][0] && point <= hidden[i][1])
            return false;
    return true;
}

/* Adds a format's own spelling of a character, or returns false to leave it to add_escaped. */
typedef bool Speller(Text *text, const char *character, size_t length, const char *context);

static void add_escaped(Text *text, const char *bytes, size_t length, Speller *spell,
                        const char *context)
{
    for (size_t at = 0, count; at < length; at += MAX(count, (size_t)1)) {
        uint32_t point;
        count = decode_utf8(bytes + at, length - at, &point);
        if (count && spell && spell(text, bytes + at, count, context))
            continue;
        if (count && is_printable(point))
            text_add_bytes(text, bytes + at, count);
        else
            for (size_t i = 0; i < MAX(count, (size_t)1); i++)
                text_printf(text, "\\x%02x", (unsigned char)bytes[at + i]);
    }
}

static void add_string(Text *text, const char *string, Speller *spell, const char *context)
{
    if (string)
        add_escaped(text, string, strlen(string), spell, context);
}

static bool spell_as_is(Text *text, const char *character, size_t length, const char *context)
{
    (void)context;
    text_add_bytes(text, character, length);
    return true;
}

void add_valid_utf8(Text *text, const char *bytes, size_t length)
{
    add_escaped(text, bytes, length, spell_as_is, NULL);
}

void add_printable(Text *text, const char *string)
{
    add_string(text, string, NULL, NULL);
}

static bool spell_lines(Text *text, const char *character, size_t length, const char *indent)
{
    if (*character == '\t')
        text_add_bytes(text, character, length);
    else if (*character == '\n' && character[1])
        text_printf(text, "\n%s", indent);
    return *character == '\t' || *character == '\n' || starts_with(character, "\r\n");
}

void add_printable_lines(Text *text, const char *string, const char *indent)
{
    add_string(text, string, spell_lines, indent);
}

static bool spell_reference(Text *text, const char *character, size_t length, const char *kept)
{
    static const char special[] = "&<>\"";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    const char *found = strchr(special, *character);
    if (found)
        text_add(text, references[found - special]);
    return found || (strchr(kept, *character) && spell_as_is(text, character, length, NULL));
}

void add_xml(Text *text, const char *string)
{
    add_string(text, string, spell_reference, "");
}

void add_xml_lines(Text *text, const char *string)
{
    add_string(text, string, spell_reference, "\n\t");
}

static bool spell_markdown(Text *text, const char *character, size_t length, const char *string)
{
    /* An underscore inside a word can't start emphasis, and Vulkan's names are full of them. */
    if (*character == '_' && character > string && isalnum((unsigned char)character[-1]) &&
        isalnum((unsigned char)character[1]))
        return false;
    /* Escaping a web address's punctuation keeps it from becoming a link. */
    if (*character == '\n')
        text_add(text, " ");
    else if (strchr("\\`*_[]|~#$", *character) || starts_with(character, "://") ||
             (*character == '.' && character - string >= 3 && starts_with(character - 3, "www")))
        text_printf(text, "\\%c", *character);
    else
        return spell_reference(text, character, length, "");
    return true;
}

void add_markdown(Text *text, const char *string)
{
    add_string(text, string, spell_markdown, string);
}

static bool spell_replaced(Text *text, const char *character, size_t length, const char *pair)
{
    if (length > 1 || *character != pair[0])
        return false;
    text_add(text, pair + 1);
    return true;
}

void add_csv_field(Text *text, const char *string)
{
    if (!string)
        return;
    const char *quote = strpbrk(string, "\",;") ? "\"" : "";
    text_add(text, quote);
    if (strspn(string + strspn(string, " "), "=+-@"))
        text_add(text, "'");
    add_string(text, string, spell_replaced, "\"\"\"");
    text_add(text, quote);
}

static bool spell_backslashed(Text *text, const char *character, size_t length, const char *special)
{
    if (length > 1 || !strchr(special, *character))
        return false;
    text_printf(text, "\\%c", *character);
    return true;
}

void add_shell_word(Text *text, const char *string)
{
    bool plain = *string;
    for (const char *c = string; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("_-./:+,", *c));
    if (plain) {
        text_add(text, string);
        return;
    }
    Text shown = {0};
    add_printable(&shown, string);
    /* Only $'...' reads \xNN back as a byte. */
    bool has_hidden = shown.length != strlen(string);
    text_free(&shown);
    text_add(text, has_hidden ? "$'" : "'");
    if (has_hidden)
        add_string(text, string, spell_backslashed, "\\'");
    else
        add_string(text, string, spell_replaced, "''\\''");
    text_add(text, "'");
}
