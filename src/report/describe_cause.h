/* A cause in plain words, as printable text. */
#pragma once

#include "base/text.h"
#include "report/cause.h"

/* "16 bugs: 2 new, 14 known." These are the driver's own; without any it adds nothing. */
void describe_bug_count(Text *text, const CauseSet *causes);
/* The recorded bug's title, or else the rule that broke. */
void describe_title(Text *text, const Cause *cause);
/* "aco-find-lsb, in ACO", or nothing if no bug is recorded. */
void describe_origin(Text *text, const Cause *cause);
/* Whole sentences that go on from the title; there may be none. */
void describe_explanation(Text *text, const Cause *cause);
/* "fail, crash" */
void describe_statuses(Text *text, const Cause *cause);
/* "khr; min, max; exclusive; i64, u64" */
void describe_members(Text *text, const Cause *cause);
