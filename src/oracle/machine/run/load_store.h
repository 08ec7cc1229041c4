/* An ordinary access to memory, checked against the others to the same place. */
#pragma once

#include "oracle/machine/run/storage.h"

Datum storage_load(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place);
void storage_store(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                   Datum datum);
