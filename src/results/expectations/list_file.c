#include "results/expectations/list_file.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

size_t line_span(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    length += text[length] == '\r';
    return length + (text[length] == '\n');
}

char *drop_comment(char *line)
{
    for (char *c = line; *c; c++)
        if (isspace((unsigned char)c[0]) && c[1] == '#')
            c[1] = '\0';
    return trim(line);
}

static bool read_line(const char *text, unsigned number, LineReader reader, void *context,
                      Error *error)
{
    char copy[LIST_MAX_LINE_BYTES + 1];
    text += strspn(text, " \t");
    size_t length = *text == '#' ? 0 : strcspn(text, "\r\n");
    if (length > LIST_MAX_LINE_BYTES)
        return error_set(error, "longer than the limit of %d bytes", LIST_MAX_LINE_BYTES);
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *line = trim(copy);
    return !*line || reader(context, line, number, error);
}

bool list_file_each_line(ListFile file, LineReader reader, void *context, Error *error)
{
    unsigned number = 1;
    for (const char *text = file.text; *text; text += line_span(text), number++)
        if (!read_line(text, number, reader, context, error))
            return error_set(error, "%s:%u: %s", file.path, number, error->text);
    return true;
}
