#include "shader/compile/optimizer.h"

#include <algorithm>
#include <cstdlib>
#include <spirv-tools/optimizer.hpp>

uint32_t *run_performance_passes(spv_target_env env, const uint32_t *words, size_t *count)
{
    spvtools::Optimizer optimizer(env);
    optimizer.RegisterPerformancePasses();
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> optimized;
    if (!optimizer.Run(words, *count, &optimized, options))
        return nullptr;
    auto *copy = static_cast<uint32_t *>(std::malloc(optimized.size() * sizeof(uint32_t)));
    if (copy)
        std::copy(optimized.begin(), optimized.end(), copy);
    *count = optimized.size();
    return copy;
}
