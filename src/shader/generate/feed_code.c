/* The statements that add a result to the sum for `fed` operands, as ir/feed.h defines it. None
 * branches, so the lanes stay together. */
#include "shader/generate/step_names.h"

#include "ir/feed.h"

void clear_undefined_result(Writer *writer, const PlacedStep *placed, const char *variable)
{
    const Step *step = placed->step;
    if (!step->operation->source)
        return;
    Arena *arena = writer->arena;
    ValueType type = step_result_type(step);
    TemplateNames names;
    set_step_names(writer, placed, &names);
    template_set(&names, "source", template_expand(arena, step->operation->source, &names));
    const char *active =
        template_expand(arena,
                        "(subgroupBallot(true)[(${source}) >> 5 & 3u] >> ((${source}) & 31u) & "
                        "uint((${source}) < 128u)) != 0u",
                        &names);
    write_line(writer, "%s = mix(%s(0), %s, %s(%s));", variable, spell_conversion(writer, type),
               variable, spell_conversion(writer, result_type(RESULT_BOOLS, type)), active);
}

static const char *spell_float_word(Writer *writer, Scalar scalar, const char *value)
{
    unsigned bits = scalar_info[scalar].bits;
    const char *word = arena_printf(writer->arena,
                                    bits == 16   ? "packFloat2x16(f16vec2(%s, 0))"
                                    : bits == 32 ? "floatBitsToUint(%s)"
                                                 : "unpackDouble2x32(%s).y",
                                    value);
    declare_once(writer, "uint if_normal(uint word, uint exponent)\n{\n"
                         "    return word * uint((word & exponent) - 1u < exponent - 1u);\n}\n");
    return arena_printf(writer->arena, "if_normal(%s, %#xu)", word, exponent_mask(scalar));
}

void feed_result(Writer *writer, const PlacedStep *placed, const char *variable)
{
    ValueType type = step_result_type(placed->step);
    const char *first = arena_printf(writer->arena, "%s%s", variable,
                                     is_spelled_as_matrix(writer, type) ? "[0].x"
                                     : type.width > 1                   ? ".x"
                                                                        : "");
    write_line(writer, "%s += %s;", fed_variable(writer, placed),
               scalar_is_float(type.scalar) ? spell_float_word(writer, type.scalar, first)
                                            : arena_printf(writer->arena, "uint(%s)", first));
}
