/* The versions of the libraries that make and check SPIR-V. */
#pragma once

const char *shader_glslang_version(void);
const char *shader_spirv_tools_version(void);
