/* Shrinks a case of steps: its program, and then its trials. */
#pragma once

#include "reduce/shrinker.h"

void shrink_steps(Shrinker *shrinker, bool data_too);
