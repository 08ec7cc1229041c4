#include "shader/compile/glslang_job.h"

/* The library has HLSL, but its header declares the calls for that only on request. */
#define ENABLE_HLSL
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace
{

constexpr int dialect_version = 100;
constexpr int default_glsl_version = 450;
constexpr int first_t_binding = 100;
constexpr int first_b_binding = 200;

class JobIncluder : public glslang::TShader::Includer
{
  public:
    explicit JobIncluder(const GlslangJob *owner) : job(owner)
    {
    }

    /* glslang comes here for both kinds of #include, since includeLocal finds nothing. */
    IncludeResult *includeSystem(const char *name, const char *includer, size_t depth) override
    {
        if (job->include == nullptr)
            return nullptr;
        const IncludedFile file = job->include(job->context, name, includer, depth);
        return new IncludeResult(file.path != nullptr ? file.path : "", file.text,
                                 strlen(file.text), nullptr);
    }

    void releaseInclude(IncludeResult *result) override
    {
        delete result;
    }

  private:
    const GlslangJob *job;
};

void configure(glslang::TShader &shader, const GlslangJob *job)
{
    shader.setStringsWithLengthsAndNames(&job->source, nullptr,
                                         job->path != nullptr ? &job->path : nullptr, 1);
    if (job->hlsl)
        shader.setEntryPoint(job->entry_point != nullptr ? job->entry_point : "main");
    if (job->path != nullptr) {
        shader.setPreamble(job->preamble);
        shader.setAutoMapBindings(true);
    }
    if (job->shift_registers) {
        shader.setHlslIoMapping(true);
        shader.setShiftBinding(glslang::EResTexture, first_t_binding);
        shader.setShiftBinding(glslang::EResUbo, first_b_binding);
    }
    shader.setEnvInput(job->hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, EShLangCompute,
                       glslang::EShClientVulkan, dialect_version);
    shader.setEnvClient(glslang::EShClientVulkan, job->vulkan_1_2 ? glslang::EShTargetVulkan_1_2
                                                                  : glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv,
                        job->vulkan_1_2 ? glslang::EShTargetSpv_1_5 : glslang::EShTargetSpv_1_3);
}

} // namespace

uint32_t *run_glslang(const GlslangJob *job, size_t *count, char **log)
{
    const bool written = job->path != nullptr;
    const auto messages = EShMessages(EShMsgSpvRules | EShMsgVulkanRules |
                                      (job->hlsl ? EShMsgReadHlsl : EShMsgDefault));
    glslang::TShader shader(EShLangCompute);
    configure(shader, job);
    JobIncluder includer(job);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(GetDefaultResources(), job->hlsl ? dialect_version : default_glsl_version,
                      false, messages, includer) ||
        !program.link(messages) || (written && !program.mapIO())) {
        *log = strdup((std::string(shader.getInfoLog()) + program.getInfoLog()).c_str());
        return nullptr;
    }
    std::vector<uint32_t> module;
    glslang::SpvOptions options;
    options.generateDebugInfo = written;
    options.disableOptimizer = !(written && job->hlsl);
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), module, &options);
    *count = module.size();
    auto *words = static_cast<uint32_t *>(malloc(*count * sizeof(uint32_t)));
    if (words != nullptr)
        memcpy(words, module.data(), *count * sizeof(uint32_t));
    return words;
}
