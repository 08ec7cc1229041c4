#include "target/vulkan/choose.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static bool matches(const DeviceCaps *device, const char *selector)
{
    return strcasestr(device->name, selector) || strcasestr(device->id, selector);
}

/* A driver's text must not steer the terminal that shows the message. */
static void add_printable(Text *text, const char *string)
{
    for (; *string; string++)
        text_add_bytes(text, isprint((unsigned char)*string) ? string : "?", 1);
}

static const DeviceCaps *refuse(const DeviceCaps *devices, size_t count, const char *selector,
                                const char *how_many, Error *error)
{
    Text message = {0};
    text_printf(&message, "%s matches '", how_many);
    add_printable(&message, selector);
    text_add(&message, "'; choose by index or by part of a name:");
    for (size_t i = 0; i < count; i++) {
        text_printf(&message, "\n  %s  ", devices[i].selector);
        add_printable(&message, devices[i].name);
        text_printf(&message, " [%s]", devices[i].id);
    }
    error_set(error, "%s", text_string(&message));
    text_free(&message);
    return NULL;
}

const DeviceCaps *vulkan_choose_device(const DeviceCaps *devices, size_t count,
                                       const char *selector, Error *error)
{
    if (!selector) /* the best comes first */
        return &devices[0];
    /* A small number is never part of a name, or a wrong index would match some version. */
    enum { FIRST_MODEL_NUMBER = 100 };
    uint64_t index;
    if (parse_u64(selector, &index) && index < FIRST_MODEL_NUMBER)
        return index < count ? &devices[index]
                             : refuse(devices, count, selector, "no device", error);

    const DeviceCaps *found = NULL;
    for (size_t i = 0; i < count && *selector; i++) {
        if (!matches(&devices[i], selector))
            continue;
        if (!found)
            found = &devices[i];
        /* Any one of several cards of the same model and driver will do. */
        if (strcmp(found->name, devices[i].name) != 0 || strcmp(found->id, devices[i].id) != 0)
            return refuse(devices, count, selector, "more than one device", error);
    }
    return found ? found : refuse(devices, count, selector, "no device", error);
}
