#include "cases/catalog.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "cases/yaml/flow_file.h"
#include "cases/yaml/matrix_file.h"
#include "cases/yaml/pinned_file.h"
#include "cases/yaml/shader_entry.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

enum { LONGEST_FLOW_NAME = 32, INPUT_LIMIT = 16384 };

static bool add_flow(Arena *arena, Catalog *catalog, const Yaml *entry, Error *error)
{
    size_t length = strlen(entry->key);
    if (length == 0 || length > LONGEST_FLOW_NAME ||
        strspn(entry->key, "abcdefghijklmnopqrstuvwxyz0123456789-") != length)
        return yaml_fail(entry, error, "a flow's name is 1 to %d letters, digits and dashes",
                         LONGEST_FLOW_NAME);
    if (flow_named(&catalog->flows, entry->key))
        return yaml_fail(entry, error, "there is a flow `%s` already", entry->key);
    const Flow *flow = flow_read(arena, entry->key, entry, error);
    if (flow)
        *ARENA_PUSH(arena, catalog->flows.items, catalog->flows.count) = flow;
    return flow != NULL;
}

static bool add_flows(Arena *arena, Catalog *catalog, const Yaml *root, Error *error)
{
    const Yaml *flows = yaml_get(root, "flows");
    if (flows && !yaml_expect(flows, YAML_MAP, error))
        return false;
    for (size_t i = 0; flows && i < flows->count; i++)
        if (!add_flow(arena, catalog, &flows->items[i], error))
            return false;
    return true;
}

static bool add_sets(Arena *arena, Catalog *catalog, const Yaml *root, Error *error)
{
    size_t count;
    const Yaml *sets = yaml_as_list(yaml_get(root, "sets"), &count);
    for (size_t i = 0; i < count; i++) {
        CaseSet set;
        if (!set_read(arena, &catalog->flows, &sets[i], &set, error))
            return false;
        *ARENA_PUSH(arena, catalog->sets, catalog->set_count) = set;
    }
    return true;
}

static bool add_case(Arena *arena, Catalog *catalog, const Case *made, const Yaml *entry,
                     Error *error)
{
    size_t number;
    if (name_set_find(&catalog->pinned_names, made->name, &number) &&
        number < catalog->built_in_count && catalog->is_built_in[number]) {
        catalog->is_built_in[number] = false;
        catalog->pinned.items[number] = made;
    } else if (name_set_add(arena, &catalog->pinned_names, made->name)) {
        *ARENA_PUSH(arena, catalog->pinned.items, catalog->pinned.count) = made;
    } else {
        return yaml_fail(entry, error, "there is a case %s already", made->name);
    }
    catalog->pinned_inputs += made->step_count * made->pinned_count;
    return catalog->pinned_inputs <= INPUT_LIMIT ||
           yaml_fail(entry, error,
                     "all cases together may have %d trials, counted once for each step",
                     INPUT_LIMIT);
}

static bool add_entry(Arena *arena, Catalog *catalog, const Yaml *entry, Error *error)
{
    if (!yaml_get(entry, "shader")) {
        const Case *made = pinned_read(arena, &catalog->flows, entry, error);
        return made && add_case(arena, catalog, made, entry, error);
    }
    CaseList made = {0};
    bool fine = shader_entry_read(arena, entry, catalog->reads_built_in, &made, error);
    for (size_t i = 0; fine && i < made.count; i++)
        fine = add_case(arena, catalog, made.items[i], entry, error);
    return fine;
}

static bool add_pinned(Arena *arena, Catalog *catalog, const Yaml *root, Error *error)
{
    size_t count;
    const Yaml *items = yaml_as_list(yaml_get(root, "cases"), &count);
    for (size_t i = 0; i < count; i++)
        if (!add_entry(arena, catalog, &items[i], error))
            return false;
    return true;
}

static const Yaml *read_root(Arena *arena, const char *path, const char *text, Error *error)
{
    const Yaml *root = yaml_read(arena, path, text, error);
    const Yaml *format = root ? yaml_get(root, "format") : NULL;
    if (format && strcmp(format->word, "1") != 0) {
        yaml_fail(format, error, "this is case file format %s; wavects %s reads format 1",
                  format->word, WAVECTS_VERSION);
        return NULL;
    }
    return root && yaml_expect_keys(root, "format flows sets cases", error) ? root : NULL;
}

/* Flows come first, so that any file of a folder can use any other's. */
static bool add_files(Arena *arena, Catalog *catalog, const EmbeddedFile *files, size_t count,
                      Error *error)
{
    const Yaml **roots = ARENA_NEW(arena, const Yaml *, count);
    for (size_t i = 0; i < count; i++)
        catalog->digest = XXH64(files[i].text, strlen(files[i].text), catalog->digest);
    for (size_t i = 0; i < count; i++)
        if (!(roots[i] = read_root(arena, files[i].path, files[i].text, error)) ||
            !add_flows(arena, catalog, roots[i], error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!add_sets(arena, catalog, roots[i], error) ||
            !add_pinned(arena, catalog, roots[i], error))
            return false;
    return true;
}

bool catalog_add_file(Arena *arena, Catalog *catalog, const char *path, const char *text,
                      Error *error)
{
    return add_files(arena, catalog, &(EmbeddedFile){.path = path, .text = text}, 1, error);
}

static int is_case_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot &&
           (!strcasecmp(dot, ".yaml") || !strcasecmp(dot, ".yml"));
}

static bool add_folder(Arena *arena, Catalog *catalog, const char *folder, Error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_case_file, alphasort);
    if (count < 0)
        return error_set(error, "%s: %s", folder,
                         errno == ENOTDIR ? "--cases takes a folder" : strerror(errno));
    EmbeddedFile *files = ARENA_NEW(arena, EmbeddedFile, (size_t)count);
    for (int i = 0; i < count; i++) {
        files[i].path = arena_printf(arena, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    if (count == 0)
        return error_set(error, "%s: holds no .yaml file", folder);
    for (int i = 0; i < count; i++)
        if (!(files[i].text = file_read_text(arena, files[i].path, YAML_BYTE_LIMIT, error)))
            return false;
    return add_files(arena, catalog, files, (size_t)count, error);
}

bool catalog_load(Arena *arena, const char *folder, Catalog *catalog, Error *error)
{
    *catalog = (Catalog){.reads_built_in = true};
    EmbeddedFile *files = NULL;
    size_t count = 0;
    for (size_t i = 0; i < embedded_file_count; i++)
        if (ends_with(embedded_files[i].path, ".yaml") &&
            (starts_with(embedded_files[i].path, "cases/") ||
             starts_with(embedded_files[i].path, "results/reproducers/")))
            *ARENA_PUSH(arena, files, count) = embedded_files[i];
    if (!add_files(arena, catalog, files, count, error))
        return false;
    /* The user's cases have the whole limit to themselves, and may replace built-in ones: a folder
     * from an earlier version may hold a reproducer that is built in now. */
    catalog->pinned_inputs = 0;
    catalog->reads_built_in = false;
    catalog->built_in_count = catalog->pinned.count;
    catalog->is_built_in = ARENA_NEW(arena, bool, catalog->built_in_count);
    for (size_t i = 0; i < catalog->built_in_count; i++)
        catalog->is_built_in[i] = true;
    return !folder || add_folder(arena, catalog, folder, error);
}
