/* Decodes a module's declarations, and then the functions that its entry point reaches. */
#include "base/text.h"
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/flow.h"

enum { MAX_LOAD_WORK = 1 << 25, MAX_LOCAL_INVOCATIONS = 1 << 16 };

static void index_module(Loader *loader)
{
    const char *wanted = loader->options.entry_point;
    FOR_EACH_OP (op, loader->module) {
        if (op->code == SpvOpName)
            id_info(loader, spirv_word(op, 1))->name = spirv_string(op, 2);
        else if (op->code == SpvOpDecorate || op->code == SpvOpMemberDecorate ||
                 op->code == SpvOpMemberName)
            index_decoration(loader, op);
        else if (op->code == SpvOpEntryPoint && !loader->entry_point &&
                 spirv_word(op, 1) == SpvExecutionModelGLCompute &&
                 (!wanted || same_text(wanted, spirv_string(op, 3))))
            loader->entry_point = op;
    }
    if (!loader->entry_point)
        refuse(loader, "the module has no compute entry point%s%s", wanted ? " named " : "",
               wanted ? wanted : "");
}

static bool is_for_entry_point(const Loader *loader, const SpirvOp *op)
{
    return (op->code == SpvOpExecutionMode || op->code == SpvOpExecutionModeId) &&
           spirv_word(op, 1) == spirv_word(loader->entry_point, 2);
}

static void read_mode(Loader *loader, const SpirvOp *op)
{
    Machine *machine = loader->machine;
    uint32_t mode = spirv_word(op, 2);
    Scalar scalar = scalar_of(KIND_FLOAT, spirv_word(op, 3));
    if (mode == SpvExecutionModeMaximallyReconvergesKHR)
        machine->rejoin = REJOIN_MAXIMAL;
    if (mode == SpvExecutionModeSubgroupUniformControlFlowKHR)
        machine->rejoin = MAX(machine->rejoin, REJOIN_SUBGROUP);
    if (scalar == SCALAR_COUNT)
        return;
    FloatControls *floats = &machine->floats[scalar];
    floats->specials |= mode == SpvExecutionModeSignedZeroInfNanPreserve;
    floats->denormals |= mode == SpvExecutionModeDenormPreserve;
    floats->to_nearest |= mode == SpvExecutionModeRoundingModeRTE;
    floats->to_zero |= mode == SpvExecutionModeRoundingModeRTZ;
}

/* A constant that is the built-in WorkgroupSize overrides the execution mode (SPV, BuiltIn). */
static void read_local_size(Loader *loader)
{
    unsigned *size = loader->machine->interface.local_size;
    FOR_EACH_OP (op, loader->module) {
        loader->op = op;
        uint32_t mode = is_for_entry_point(loader, op) ? spirv_word(op, 2) : 0;
        bool built_in = op->code == SpvOpDecorate && spirv_word(op, 2) == SpvDecorationBuiltIn &&
                        spirv_word(op, 3) == SpvBuiltInWorkgroupSize &&
                        spirv_definition(loader->module, spirv_word(op, 1))->code != SpvOpVariable;
        for (unsigned axis = 0; axis < 3; axis++) {
            if (mode == SpvExecutionModeLocalSize)
                size[axis] = spirv_word(op, 3 + axis);
            else if (mode == SpvExecutionModeLocalSizeId)
                size[axis] = (unsigned)constant_operand(loader, op, 3 + axis);
            else if (built_in)
                size[axis] = (unsigned)constant_in(
                    loader, register_of(loader, operand(loader, op, 1), axis));
        }
    }
    loader->op = NULL;
    double count = (double)size[0] * size[1] * size[2];
    if (count < 1 || count > MAX_LOCAL_INVOCATIONS)
        refuse(loader,
               "the workgroup size is %u by %u by %u, but the oracle takes 1 to %d invocations",
               size[0], size[1], size[2], MAX_LOCAL_INVOCATIONS);
}

/* What is read elsewhere, or changes nothing that a shader computes. */
static bool is_annotation(const Loader *loader, const SpirvOp *op)
{
    static const SpvOp codes[] = {
        SpvOpNop,
        SpvOpSourceContinued,
        SpvOpSource,
        SpvOpSourceExtension,
        SpvOpName,
        SpvOpMemberName,
        SpvOpString,
        SpvOpLine,
        SpvOpNoLine,
        SpvOpExtension,
        SpvOpExtInstImport,
        SpvOpMemoryModel,
        SpvOpEntryPoint,
        SpvOpExecutionMode,
        SpvOpExecutionModeId,
        SpvOpCapability,
        SpvOpModuleProcessed,
        SpvOpDecorate,
        SpvOpMemberDecorate,
        SpvOpDecorateId,
        SpvOpDecorateString,
        SpvOpMemberDecorateString,
    };
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (op->code == codes[i])
            return true;
    return is_non_semantic(loader, op);
}

static void find_main_file(Loader *loader)
{
    const SpirvModule *module = loader->module;
    const SpirvOp *op = spirv_definition(module, spirv_word(loader->entry_point, 2));
    for (; op < module->end && !loader->machine->main_file; op++)
        if (loader->machine->sites[op - module->ops].line)
            loader->machine->main_file = loader->machine->sites[op - module->ops].file;
}

static void decode_declarations(Loader *loader)
{
    FOR_EACH_OP (op, loader->module) {
        loader->op = op;
        if (loader->failed)
            return;
        if (op->function)
            continue;
        if (is_for_entry_point(loader, op))
            read_mode(loader, op);
        if (!is_annotation(loader, op) && !decode_type(loader, op) &&
            !decode_variable(loader, op) && !decode_constant(loader, op))
            refuse_instruction(loader, op);
    }
}

static void decode_code(Loader *loader)
{
    loader->op = loader->entry_point;
    const SpirvOp *entry = require_function(loader, spirv_word(loader->entry_point, 2));
    if (entry)
        emit(loader, (MicroOp){run_call, .detail = first_block(loader, entry)});
    for (size_t i = 0; i < loader->function_count && !loader->failed; i++)
        decode_function(loader, loader->functions[i]);
    loader->op = NULL;
}

static void finish(Loader *loader)
{
    Machine *machine = loader->machine;
    finish_variables(loader);
    finish_atomics(loader);
    machine->interface.entry_point = spirv_string(loader->entry_point, 3);
    machine->interface.subgroup_operations = loader->subgroup_operations;
    machine->ops = arena_copy(loader->arena, machine->ops, machine->op_count, sizeof(MicroOp));
    machine->registers = arena_copy(loader->arena, machine->registers, machine->register_count,
                                    sizeof(RegisterStart));
}

static void load(Loader *loader)
{
    Machine *machine = loader->machine;
    find_source_lines(loader);
    machine->views = ARENA_NEW(loader->arena, uint32_t, machine->site_count);
    loader->ids = ARENA_NEW(&loader->scratch, IdInfo, machine->site_count);
    ARENA_PUSH(&loader->scratch, machine->registers, machine->register_count)->constant = true;
    /* Site 0 stands for no instruction, so it must not be one that runs. */
    if (loader->module->ops->code != SpvOpCapability)
        refuse_as_invalid(loader);
    static void (*const stages[])(Loader *) = {index_module,    find_main_file, decode_declarations,
                                               read_local_size, decode_code,    finish};
    for (size_t i = 0; i < COUNT_OF(stages) && !loader->failed; i++)
        stages[i](loader);
}

const Machine *machine_load(Arena *arena, Spirv spirv, MachineOptions options, Error *error)
{
    Loader loader = {arena, .options = options, .machine = ARENA_NEW(arena, Machine, 1),
                     .error = error, .work_left = MAX_LOAD_WORK};
    loader.module = spirv_parse(&loader.scratch, spirv, error);
    if (loader.module)
        load(&loader);
    arena_free(&loader.scratch);
    return loader.module && !loader.failed ? loader.machine : NULL;
}

const ShaderInterface *machine_interface(const Machine *machine)
{
    return &machine->interface;
}
