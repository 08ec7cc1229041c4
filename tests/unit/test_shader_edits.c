/* The shrinker's edits of GLSL, one at a time. */
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "cases/random_case.h"
#include "cases/shader_file.h"
#include "reduce/shader/edits.h"
#include "reduce/shader/examine.h"
#include "reduce/shader/uniformity.h"
#include "shader/compile/source_file.h"
#include "unit.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static Arena arena;

static const Case *case_of(const char *code)
{
    ShaderCase *shader;
    return shader_case_new(&arena, "shader.x",
                           (ShaderCode){FORMAT_GLSL, "x.comp", code, strlen(code)}, &shader);
}

static const char *on_one_line(const char *code)
{
    GlslTokens tokens = glsl_tokenize(&arena, code);
    Text text = {0};
    for (size_t at = 0; at < tokens.count; at++)
        text_printf(&text, "%s ", tokens.items[at].text);
    return text_finish(&text, &arena);
}

static bool can_give(Edit *edit, const char *body, const char *wanted)
{
    const Case *subject = case_of(arena_printf(&arena, "void main() { %s }", body));
    wanted = on_one_line(arena_printf(&arena, "void main() { %s }", wanted));
    for (unsigned number = 0;; number++) {
        Editor editor = {&arena, draft_of(&arena, subject)};
        EditOutcome outcome = edit(&editor, number);
        if (outcome == EDIT_EXHAUSTED)
            return false;
        if (outcome == EDIT_MADE && same_text(on_one_line(editor.draft.shader->code.bytes), wanted))
            return true;
    }
}

TEST(each_edit_gives_what_it_is_for)
{
    static const struct {
        Edit *edit;
        const char *before, *after;
    } table[] = {
        {drop_code, "a(); if (p) { b(); } else c(); d();", "a(); d();"},
        {drop_code, "if (p) b(); else c();", "if (p) b();"},
        {drop_code, "do { a(); } while (p); b();", "b();"},
        {drop_code, "switch (s) { case 1: a(); default: b(); }",
         "switch (s) { case 1: a(); b(); }"},
        {unwrap_code, "if (p) a(); else { b(); c(); }", "b(); c();"},
        {unwrap_code, "for (int i = 0; i < n; i++) a(i);", "int i = 0; a(i);"},
        {inline_variable, "int v = a + b; f(v);", "f((a + b));"},
        {inline_variable, "int v = a; v = v * 2;", "int v = (a) * 2;"},
        {simplify_expression, "x = a % b + c;", "x = c;"},
        {simplify_expression, "r = mix(a, b + c, d).x;", "r = (b + c).x;"},
        {simplify_expression, "r = a[i] * -b.y + 1.5e-3;", "r = a[i] + 1.5e-3;"},
        {simplify_expression, "r = a[i] * b;", "r = b;"},
        {simplify_expression, "r += f(a);", "r = f(a);"},
        {simplify_expression, "r = f(a);", "r = 1u;"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (!can_give(table[i].edit, table[i].before, table[i].after))
            fail_msg("%s never becomes %s", table[i].before, table[i].after);
    assert_false(can_give(simplify_expression, "r = f(a + b) * c;", "r = a + b * c;"));
}

/* A user's shader has compiled, but one with macros need not look as if it could. */
TEST(edits_of_any_text_come_to_an_end)
{
    Edit *const edits[] = {drop_code, unwrap_code, inline_variable, simplify_expression,
                           halve_dispatch};
    const char *const pieces[] = {"{",    "}",   "(",     ")", "[",  "if ",     "else ",
                                  "for ", "do ", "case ", ";", "=",  "+",       "-",
                                  ".",    ",",   "x ",    "1", "/*", "\n#if\n", "local_size_x "};
    Random random = {1};
    for (unsigned round = 0; round < 300; round++) {
        Arena scratch = {0};
        Text text = {0};
        for (unsigned i = random_below(&random, 16); i > 0; i--)
            text_add(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        const Case *subject = case_of(text_finish(&text, &arena));
        for (size_t e = 0; e < COUNT_OF(edits); e++)
            for (unsigned number = 0; edits[e](&(Editor){&scratch, draft_of(&scratch, subject)},
                                               number) != EDIT_EXHAUSTED;
                 number++)
                assert_true(number < 200);
        arena_free(&scratch);
    }
}

TEST(a_shader_stands_by_what_is_promised_of_it)
{
    static const struct {
        const char *statement;
        Openness openness;
    } table[] = {
        {"v[gl_LocalInvocationIndex] = subgroupShuffle(1, 0);", {false}},
        {"v[gl_LocalInvocationIndex] = subgroupShuffle(1, 2);", {false, 1, 2}},
        {"v[0] = 1;", {.stores = 1}},
        {"v[2000] = 1;", {true}},
        {"w = 1;", {true}},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const char *code =
            arena_printf(&arena,
                         "#version 450\n#extension GL_KHR_shader_subgroup_shuffle : require\n"
                         "layout(local_size_x = 2) in;\n"
                         "layout(binding = 0) buffer B { int v[]; };\nvoid main() { %s }",
                         table[i].statement);
        Openness found = shader_openness(case_of(code), 0, 8), wanted = table[i].openness;
        assert_true(found.unusable == wanted.unusable && found.remarks == wanted.remarks &&
                    found.values == wanted.values && found.stores == wanted.stores);
    }
}

TEST(operands_are_told_apart_by_how_much_they_vary)
{
    static const struct {
        const char *size, *code;
        unsigned uniform;
    } table[] = {
        {"2", "x = v[gl_GlobalInvocationID.x]; y += x; subgroupShuffle(y, 1u);", 0},
        {"1", "x = v[gl_GlobalInvocationID.x]; subgroupAdd(x);", 1},
        {"2", "x = gl_SubgroupInvocationID; subgroupShuffle(v[0], x);", 1},
        {"2", "x = 3u; swizzleInvocationsAMD(x, p); subgroupElect();", 2},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const char *code =
            arena_printf(&arena, "layout(local_size_x = %s) in; %s", table[i].size, table[i].code);
        assert_int_equal(uniform_operands(&arena, glsl_tokenize(&arena, code)), table[i].uniform);
    }
}

TEST(half_of_a_dispatch_keeps_its_half_of_the_data)
{
    Draft whole = draft_of(&arena, random_case(&arena, 1, 1));
    assert_true(pin_shader_inputs(&arena, whole.subject, 0, whole.shader));
    Editor upper = {&arena, draft_of(&arena, whole.subject)};
    assert_int_equal(halve_dispatch(&upper, 1), EDIT_MADE);
    assert_int_equal(upper.draft.shader->groups[0], whole.shader->groups[0] / 2);
    Words before = whole.shader->buffers.items[0].values,
          after = upper.draft.shader->buffers.items[0].values;
    assert_int_equal(after.count, before.count / 2);
    assert_string_equal(after.items[0], before.items[after.count]);
    assert_false(shader_openness(upper.draft.subject, 0, 8).unusable);
}

/* The tests of includes each get a new folder, with one called sub in it. */
static char *folder;
static Words written;

static const char *in_folder(const char *name)
{
    return arena_printf(&arena, "%s/%s", folder, name);
}

static int make_folder(void **state __attribute__((unused)))
{
    folder = arena_strdup(&arena, "/tmp/wavects-includes-XXXXXX");
    return !mkdtemp(folder) || mkdir(in_folder("sub"), 0700);
}

static int remove_folder(void **state __attribute__((unused)))
{
    while (written.count)
        unlink(written.items[--written.count]);
    written = (Words){0};
    return rmdir(in_folder("sub")) || rmdir(folder);
}

static void write_file(const char *name, const char *text)
{
    const char *path = *ARENA_PUSH(&arena, written.items, written.count) = in_folder(name);
    assert_true(file_write(path, text, strlen(text), &(Error){0}));
}

static Editor editor_including(const char *name)
{
    const char *code = arena_printf(&arena, "#version 450\n#include \"%s\"\n", name);
    Editor editor = {&arena, draft_of(&arena, case_of(code))};
    editor.draft.shader->code.path = in_folder("x.comp");
    return editor;
}

TEST(an_include_is_looked_for_beside_the_file_that_names_it)
{
    write_file("sub/outer", "int a;\n#include \"inner\"\nint c;\n");
    write_file("sub/inner", "int b;\n");
    write_file("inner", "int wrong;\n");
    Editor editor = editor_including("sub/outer");
    assert_int_equal(join_sources(&editor, 0), EDIT_MADE);
    assert_string_equal(on_one_line(editor.draft.shader->code.bytes),
                        "#version 450 int a ; int b ; int c ; ");
}

TEST(an_include_that_names_no_file_is_joined_only_once)
{
    write_file("outer", "#if 0\n#include \"absent\"\n#endif\nint a;\n");
    Editor editor = editor_including("outer");
    assert_int_equal(join_sources(&editor, 0), EDIT_MADE);
    assert_contains(editor.draft.shader->code.bytes, "#include \"absent\"");
    assert_int_equal(join_sources(&editor, 0), EDIT_IDLE);
}

/* The file named N brings in N files, itself among them. */
static void write_chain(unsigned longest)
{
    write_file("1", "void main() {}\n");
    for (unsigned n = 2; n <= longest; n++)
        write_file(arena_printf(&arena, "%u", n), arena_printf(&arena, "#include \"%u\"\n", n - 1));
}

TEST(sources_are_not_joined_once_they_have_64_includes)
{
    write_chain(64);
    Editor enough = editor_including("63"), too_many = editor_including("64");
    assert_int_equal(join_sources(&enough, 0), EDIT_MADE);
    assert_false(has_includes(&enough.draft.shader->code));
    assert_int_equal(join_sources(&too_many, 0), EDIT_EXHAUSTED);
}

static bool compiles_with(const char *name, Error *error)
{
    return compile_source_file(&arena, &editor_including(name).draft.shader->code,
                               TARGET_ENV_VULKAN_1_1, &(Spirv){0}, error);
}

TEST(the_front_end_follows_includes_64_deep)
{
    Error error;
    write_chain(65);
    assert_true(compiles_with("64", &error));
    assert_false(compiles_with("65", &error));
    assert_contains(error.text, "does a file include itself?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_gives_what_it_is_for),
        cmocka_unit_test(edits_of_any_text_come_to_an_end),
        cmocka_unit_test(a_shader_stands_by_what_is_promised_of_it),
        cmocka_unit_test(operands_are_told_apart_by_how_much_they_vary),
        cmocka_unit_test(half_of_a_dispatch_keeps_its_half_of_the_data),
        cmocka_unit_test_setup_teardown(an_include_is_looked_for_beside_the_file_that_names_it,
                                        make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(an_include_that_names_no_file_is_joined_only_once,
                                        make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(sources_are_not_joined_once_they_have_64_includes,
                                        make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(the_front_end_follows_includes_64_deep, make_folder,
                                        remove_folder),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
