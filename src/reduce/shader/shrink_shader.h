/* Shrinks a whole shader: its code, its dispatch and its data. */
#pragma once

#include "reduce/shrinker.h"

void shrink_shader(Shrinker *shrinker, bool data_too);
/* Goes on from the smallest case of steps, if it still fails as a whole shader. */
void shrink_lifted_steps(Shrinker *shrinker);
/* Puts the recording code back if the shader fails with it too, however late it is. */
void restore_recording(Shrinker *shrinker);
