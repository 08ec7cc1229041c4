/* What the words of GLSL ask of a device, and of the top of a shader. */
#pragma once

#include "base/feature.h"
#include "base/text.h"

FeatureSet word_needs(const char *word);

void add_extension_lines(Text *text, FeatureSet needs);
