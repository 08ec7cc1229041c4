/* The ${names} that an operation's, origin's or consumer's code may use.
 *
 *   T, S, B          the operand's type, its scalar, and bools of its width
 *   bits, less       the scalar's width, and the function that compares two values
 *   Mode, cluster    "Inclusive" and the like; ", 4u" in a clustered mode
 *   cluster_parameter, scan_capability    what declaring a scan in that mode takes
 *   span             the cluster's size, or else the subgroup's
 *   group_operation  the mode as SPIR-V numbers it
 *   reduce, subgroup SPIR-V's numbers for that mode and that scope
 *   numbers          a pattern's or the masks' numbers
 *   opcode, function the row's opcode for the type, and a name that its helper may define
 *   load, constant   the lane's operand from the buffer; a literal, spec or push constant
 *   uniform0, 1      the workgroup's first two operands from the buffer
 *   v, fed           the origin's variable; the sum of the case's earlier results
 *   iteration        the innermost loop's counter
 *   control          the lane's control word
 *   combine, identity    the row's operator, on variables a and b; its identity, if finite
 *   V, all           the type as a declaration has it; the function, if any, that ands its bools
 *   invocations, lanes    how many a workgroup has, and a subgroup at most
 *   cell, address    a macro that gives a memory cell, and the argument for this lane and site
 *   scope, not_rejoined    numbers for atomics and queues
 *   atomic_needs     an atomic's extensions and capabilities, as spirv_instruction takes them
 *   part             what a spelling's `begin` gave
 *   x, y, a, r       the operand, the other value, the argument, and for a consumer the result */
#pragma once

#include "shader/generate/writer.h"

/* All but x, r, address and part, which depend on the others or on the site. */
void set_step_names(Writer *writer, const PlacedStep *placed, TemplateNames *names);

const char *input_variable(Writer *writer, const Input *input);
const char *origin_variable(Writer *writer, const PlacedStep *placed);
const char *fed_variable(Writer *writer, const PlacedStep *placed);

/* feed_code.c. Both take the variable that holds a result. The first puts 0 there if it came from
 * an inactive lane, since two uses of an undefined value need not agree. */
void clear_undefined_result(Writer *writer, const PlacedStep *placed, const char *variable);
void feed_result(Writer *writer, const PlacedStep *placed, const char *variable);

/* cell_code.c */
void set_cell_names(Writer *writer, const PlacedStep *placed, TemplateNames *names);
const char *spell_address(Writer *writer, const PlacedStep *placed, unsigned site);
/* Moves shared cells in from the buffer or out to it, with the barrier that this needs. */
void copy_shared_cells(Writer *writer, bool inwards);

/* A step's specialization constants have consecutive ids from here. */
static inline uint32_t first_constant_id(const Program *program, const PlacedStep *placed)
{
    return (uint32_t)(placed - program->steps) * MAX_COMPONENTS;
}
