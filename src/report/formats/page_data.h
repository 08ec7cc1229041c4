/* What the HTML page's scripts are given. page/model.js reads it. */
#pragma once

#include "report/run_set.h"

#include <jansson.h>

json_t *page_data(const RunSet *set);
