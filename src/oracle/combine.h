/* Reductions and scans of one component over one group of lanes. */
#pragma once

#include "oracle/tangle.h"

/* Both fill in the lanes of `group`. Any mode that is not a scan reduces. */
void scan_integers(const Tangle *tangle, LaneMask group, unsigned component, Expected *expected);
void scan_floats(const Tangle *tangle, LaneMask group, unsigned component, Expected *expected);
