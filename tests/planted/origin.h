/* Where a value comes from and where it goes, in the words of triggers. */
#pragma once

#include "flow.h"

/* The variable that the instruction loads whole, or NULL. */
const SpirvOp *loaded_variable(const SpirvModule *module, const SpirvOp *op);
/* The last store to the variable that comes before the load in the text. */
const SpirvOp *feeding_store(const SpirvModule *module, const SpirvOp *load, unsigned *store_count);
/* Whether a compiler can tell that all lanes have the same value. */
bool is_uniform(const SpirvModule *module, const SpirvOp *op);

const char *memory_name(const SpirvModule *module, const SpirvOp *pointer);
/* "literal", "spec", a memory or an opcode; "none" for NULL. */
const char *origin_name(const SpirvModule *module, const SpirvOp *op);
/* The arithmetic that makes the value, and what that starts from: "IAdd/lane/literal/". */
const char *ancestry_of(const SpirvModule *module, SpirvOp *value);
/* What the value serves as, there or after some arithmetic: "address/branch/". */
const char *roles_of(const SpirvModule *module, const Uses *uses, Use use);
