/* What `wavects bench` prints on standard output. */
#pragma once

#include "bench/figures.h"

/* Comes before the measuring, so that the user sees what they are waiting for. */
void print_figure_heading(const Benchmark *figure, ArgumentList command);
/* `other` is the measurement of figure->compared_with, if it has one. */
void print_measurement(const Benchmark *figure, const Measurement *measurement,
                       const Measurement *other);
