/* One self-contained page: the files in page/, and the results as JSON that its scripts draw. */
#include "base/embedded.h"
#include "report/formats/formats.h"
#include "report/formats/page_data.h"
#include "results/json_fields.h"

#include <stdio.h>
#include <string.h>

/* Without a "<", nothing in the data can end its script element. */
static void add_data(Text *text, const RunSet *set)
{
    Text json = {0};
    text_add_json(&json, page_data(set), 0);
    const char *rest = text_string(&json);
    for (const char *bracket; (bracket = strchr(rest, '<')); rest = bracket + 1) {
        text_add_bytes(text, rest, (size_t)(bracket - rest));
        text_add(text, "\\u003c");
    }
    text_add(text, rest);
    text_free(&json);
}

static const char *page_file(const char *name, size_t length)
{
    char path[64];
    snprintf(path, sizeof path, "src/report/page/%.*s", (int)length, name);
    return embedded_text(path);
}

/* In the template, {{NAME}} stands for that file beside it, and {{data}} for the results. */
void write_html(Text *text, const RunSet *set)
{
    const char *rest = embedded_text("src/report/page/page.html");
    for (const char *open; (open = strstr(rest, "{{"));) {
        const char *name = open + strlen("{{");
        size_t length = strcspn(name, "}");
        text_add_bytes(text, rest, (size_t)(open - rest));
        if (starts_with(name, "data}}"))
            add_data(text, set);
        else
            text_add(text, page_file(name, length));
        rest = name + length + strlen("}}");
    }
    text_add(text, rest);
}
