#include "shader/compile/glslang_hlsl.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

uint32_t *run_glslang_on_hlsl(const char *source, size_t *count, char **log)
{
    constexpr int dialect_version = 100;
    const auto messages = EShMessages(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl);
    glslang::TShader shader(EShLangCompute);
    shader.setStrings(&source, 1);
    shader.setEntryPoint("main");
    shader.setEnvInput(glslang::EShSourceHlsl, EShLangCompute, glslang::EShClientVulkan,
                       dialect_version);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(GetDefaultResources(), dialect_version, false, messages) ||
        !program.link(messages)) {
        *log = strdup((std::string(shader.getInfoLog()) + program.getInfoLog()).c_str());
        return nullptr;
    }
    std::vector<uint32_t> module;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), module);
    *count = module.size();
    auto *words = static_cast<uint32_t *>(malloc(*count * sizeof(uint32_t)));
    if (words != nullptr)
        memcpy(words, module.data(), *count * sizeof(uint32_t));
    return words;
}
