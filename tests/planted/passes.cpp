#include "passes.h"

#include <algorithm>
#include <cstdlib>
#include <spirv-tools/optimizer.hpp>

/* None of them folds arithmetic or merges blocks, which would hide what triggers look for. */
uint32_t *run_inlining_passes(const uint32_t *words, size_t *count)
{
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateMergeReturnPass())
        .RegisterPass(spvtools::CreateInlineExhaustivePass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
        .RegisterPass(spvtools::CreatePrivateToLocalPass())
        .RegisterPass(spvtools::CreateScalarReplacementPass())
        .RegisterPass(spvtools::CreateLocalAccessChainConvertPass())
        .RegisterPass(spvtools::CreateSSARewritePass())
        .RegisterPass(spvtools::CreateAggressiveDCEPass());
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> inlined;
    if (!optimizer.Run(words, *count, &inlined, options))
        return nullptr;
    auto *copy = static_cast<uint32_t *>(std::malloc(inlined.size() * sizeof(uint32_t)));
    if (copy)
        std::copy(inlined.begin(), inlined.end(), copy);
    *count = inlined.size();
    return copy;
}
