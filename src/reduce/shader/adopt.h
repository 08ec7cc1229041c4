/* Which whole shaders may take the place of the smallest. None may compute more that nothing
 * promises, or a maintainer would blame the shader; nor may it have more uniform operands. */
#pragma once

#include "reduce/shrinker.h"

Adoption adopt_shader;
/* For a candidate that is judged in another way than the smallest, and so breaks another rule. */
Adoption adopt_rejudged_shader;
/* For a candidate that is no simpler, and so must compute less that nothing promises. */
Adoption adopt_tighter_shader;
