#include "report/mark.h"

const MarkInfo mark_info[MARK_COUNT] = {
    [MARK_WRONG] = {"wrong", "✕", "wrong"},
    [MARK_KNOWN] = {"known", "◆", "wrong, known or expected"},
    [MARK_UNJUDGED] = {"unjudged", "?", "not the driver's fault (front end or wavects)"},
    [MARK_WARN] = {"warn", "!", "allowed, but surprising"},
    [MARK_PASS] = {"pass", "✓", "right"},
    [MARK_COMPILED] = {"compiled-only", "○", COMPILED_LABEL},
    [MARK_SKIP] = {"skip", "–", "skipped"},
};

Mark mark_of(const CaseResult *result)
{
    Status status = result->verdict.status;
    if (is_driver_fault(result))
        return is_unexpected(result) ? MARK_WRONG : MARK_KNOWN;
    if (status_went_wrong(status))
        return MARK_UNJUDGED;
    if (status == STATUS_PASS && result->verdict.via == VIA_COMPILED)
        return MARK_COMPILED;
    return status == STATUS_WARN ? MARK_WARN : status == STATUS_PASS ? MARK_PASS : MARK_SKIP;
}
