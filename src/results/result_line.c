/* The fields of results.jsonl. Files already written must stay readable: add rows, and never rename
 * one or change its meaning without raising RESULTS_FORMAT. */
#include "results/json_fields.h"
#include "results/results_file.h"

#define CHOICES(array) .names = (array), .limit = COUNT_OF(array)
#define ITEMS(item, Type, count, most)                                                             \
    .fields = &(item), .count_offset = offsetof(Type, count), .limit = (most)

static const Field string_item = {.kind = FIELD_STRING, .size = sizeof(const char *)};

static const Field device_fields[] = {
    {"name", FIELD_CHARS, MEMBER(DeviceCaps, name)},
    {"driver", FIELD_CHARS, MEMBER(DeviceCaps, driver)},
    {"driver_info", FIELD_CHARS, MEMBER(DeviceCaps, driver_info)},
    {"id", FIELD_CHARS, MEMBER(DeviceCaps, id)},
    {"selector", FIELD_CHARS, MEMBER(DeviceCaps, selector)},
    {"api_major", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(DeviceCaps, api_major)},
    {"api_minor", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(DeviceCaps, api_minor)},
    {"api_patch", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(DeviceCaps, api_patch)},
    {"vendor_id", FIELD_NUMBER, MEMBER(DeviceCaps, vendor_id)},
    {"gpu", FIELD_FLAG, ALWAYS_WRITTEN, MEMBER(DeviceCaps, gpu)},
    {"emulated", FIELD_FLAG, ALWAYS_WRITTEN, MEMBER(DeviceCaps, emulated)},
    {"compile_only", FIELD_FLAG, MEMBER(DeviceCaps, compile_only)},
    {"features", FIELD_FEATURES, ALWAYS_WRITTEN, MEMBER(DeviceCaps, features)},
    {"default_size", FIELD_NUMBER, MEMBER(DeviceCaps, default_size)},
    {"min_size", FIELD_NUMBER, MEMBER(DeviceCaps, min_size)},
    {"max_size", FIELD_NUMBER, MEMBER(DeviceCaps, max_size)},
    {"max_invocations", FIELD_NUMBER, MEMBER(DeviceCaps, max_invocations)},
    {"max_local_x", FIELD_NUMBER, MEMBER(DeviceCaps, max_local_size[0])},
    {"max_local_y", FIELD_NUMBER, MEMBER(DeviceCaps, max_local_size[1])},
    {"max_local_z", FIELD_NUMBER, MEMBER(DeviceCaps, max_local_size[2])},
    {"max_subgroups", FIELD_NUMBER, MEMBER(DeviceCaps, max_subgroups)},
    {"max_shared_bytes", FIELD_NUMBER, MEMBER(DeviceCaps, max_shared_bytes)},
    {"max_buffer_bytes", FIELD_NUMBER, MEMBER(DeviceCaps, max_buffer_bytes)},
    {0},
};

static const Field shader_flag_fields[] = {
    {"groups", FIELD_STRING, MEMBER(ShaderFlags, groups)},
    {"fill", FIELD_STRING, MEMBER(ShaderFlags, fill)},
    {"buffers", FIELD_LIST, MEMBER(ShaderFlags, buffers.items),
     ITEMS(string_item, ShaderFlags, buffers.count, RESULTS_MAX_CASES)},
    {"size", FIELD_NUMBER, MEMBER(ShaderFlags, size)},
    {0},
};

static const Field header_fields[] = {
    {"wavects_version", FIELD_STRING, MEMBER(RunHeader, wavects_version)},
    {"glslang_version", FIELD_STRING, MEMBER(RunHeader, glslang_version)},
    {"spirv_tools_version", FIELD_STRING, MEMBER(RunHeader, spirv_tools_version)},
    {"started", FIELD_STRING, MEMBER(RunHeader, started)},
    {"device", FIELD_OBJECT, MEMBER(RunHeader, device), .fields = device_fields},
    {"seed", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(RunHeader, seed)},
    {"depth", FIELD_STRING, MEMBER(RunHeader, depth)},
    {"patterns", FIELD_LIST, ALWAYS_WRITTEN, MEMBER(RunHeader, patterns),
     ITEMS(string_item, RunHeader, pattern_count, RESULTS_MAX_CASES)},
    {"case_lists", FIELD_LIST, MEMBER(RunHeader, case_lists.items),
     ITEMS(string_item, RunHeader, case_lists.count, RESULTS_MAX_CASES)},
    {"rerun", FIELD_STRING, MEMBER(RunHeader, rerun)},
    {"cases_folder", FIELD_STRING, MEMBER(RunHeader, cases_folder)},
    {"hlsl_compiler", FIELD_STRING, MEMBER(RunHeader, hlsl_compiler)},
    {"shader_options", FIELD_OBJECT, MEMBER(RunHeader, shader_flags), .fields = shader_flag_fields},
    {"no_batch", FIELD_FLAG, MEMBER(RunHeader, no_batch)},
    {"case_files", FIELD_STRING, MEMBER(RunHeader, case_files)},
    {"validate", FIELD_FLAG, MEMBER(RunHeader, validate)},
    {"strict", FIELD_FLAG, MEMBER(RunHeader, strict)},
    {"fail_fast", FIELD_FLAG, MEMBER(RunHeader, fail_fast)},
    {"timeout", FIELD_NUMBER, MEMBER(RunHeader, timeout)},
    {"baselines", FIELD_LIST, MEMBER(RunHeader, baselines.items),
     ITEMS(string_item, RunHeader, baselines.count, RESULTS_MAX_CASES)},
    {"skips", FIELD_LIST, MEMBER(RunHeader, skips.items),
     ITEMS(string_item, RunHeader, skips.count, RESULTS_MAX_CASES)},
    {"flakes", FIELD_LIST, MEMBER(RunHeader, flakes.items),
     ITEMS(string_item, RunHeader, flakes.count, RESULTS_MAX_CASES)},
    {"known_list", FIELD_STRING, MEMBER(RunHeader, known)},
    {"shard", FIELD_NUMBER, MEMBER(RunHeader, shard)},
    {"shard_count", FIELD_NUMBER, MEMBER(RunHeader, shard_count)},
    {"selection", FIELD_STRING, MEMBER(RunHeader, selection)},
    {"selected_count", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(RunHeader, selected_count)},
    {"case_count", FIELD_NUMBER, ALWAYS_WRITTEN, MEMBER(RunHeader, case_count)},
    {0},
};

static const Field cost_fields[] = {
    {"instructions", FIELD_NUMBER, MEMBER(CodeCost, instructions)},
    {"vgprs", FIELD_NUMBER, MEMBER(CodeCost, vgprs)},
    {"sgprs", FIELD_NUMBER, MEMBER(CodeCost, sgprs)},
    {0},
};

static const Field size_fields[] = {
    {"size", FIELD_NUMBER, REQUIRED, MEMBER(SizeResult, size)},
    {"status", FIELD_CHOICE, REQUIRED, MEMBER(SizeResult, status), CHOICES(status_names)},
    {"cost", FIELD_OBJECT, MEMBER(SizeResult, cost), .fields = cost_fields},
    {"symptoms", FIELD_LIST, MEMBER(SizeResult, symptoms.items),
     ITEMS(string_item, SizeResult, symptoms.count, MAX_SYMPTOMS)},
    {0},
};
static const Field size_item = {
    .kind = FIELD_OBJECT, .size = sizeof(SizeResult), .fields = size_fields};

static const Field row_fields[] = {
    {"lane", FIELD_NUMBER, REQUIRED, MEMBER(LaneRow, lane)},
    {"active", FIELD_FLAG, ALWAYS_WRITTEN, MEMBER(LaneRow, active)},
    {"input", FIELD_TEXT, MEMBER(LaneRow, input)},
    {"expected", FIELD_TEXT, MEMBER(LaneRow, expected)},
    {"actual", FIELD_TEXT, MEMBER(LaneRow, actual)},
    {"wrong", FIELD_FLAG, MEMBER(LaneRow, wrong)},
    {0},
};
static const Field row_item = {.kind = FIELD_OBJECT, .size = sizeof(LaneRow), .fields = row_fields};

static const Field evidence_fields[] = {
    {"trial", FIELD_NUMBER, MEMBER(Evidence, trial)},
    {"where", FIELD_TEXT, MEMBER(Evidence, where)},
    {"rows", FIELD_LIST, MEMBER(Evidence, rows),
     ITEMS(row_item, Evidence, row_count, RESULTS_MAX_ROWS)},
    {0},
};

static const Field bug_fields[] = {
    {"id", FIELD_STRING, REQUIRED, MEMBER(BugMention, id)},
    {"title", FIELD_TEXT, MEMBER(BugMention, title)},
    {"why_not", FIELD_STRING, MEMBER(BugMention, why_not)},
    {0},
};
static const Field bug_item = {
    .kind = FIELD_OBJECT, .size = sizeof(BugMention), .fields = bug_fields};

static const Field result_fields[] = {
    {"case", FIELD_STRING, REQUIRED, MEMBER(CaseResult, name)},
    {"status", FIELD_CHOICE, REQUIRED, MEMBER(CaseResult, verdict.status), CHOICES(status_names)},
    {"lanes", FIELD_NUMBER, REQUIRED, MEMBER(CaseResult, verdict.lanes)},
    {"via", FIELD_CHOICE, REQUIRED, MEMBER(CaseResult, verdict.via), CHOICES(via_names)},
    {"blame", FIELD_CHOICE, MEMBER(CaseResult, verdict.blame), CHOICES(blame_names)},
    {"known", FIELD_FLAG, MEMBER(CaseResult, known)},
    {"bugs", FIELD_LIST, MEMBER(CaseResult, bugs.items),
     ITEMS(bug_item, CaseResult, bugs.count, MAX_SYMPTOMS)},
    {"resembles", FIELD_LIST, MEMBER(CaseResult, resembles.items),
     ITEMS(bug_item, CaseResult, resembles.count, MAX_SYMPTOMS)},
    {"expected", FIELD_FLAG, MEMBER(CaseResult, expected)},
    {"unexpected_pass", FIELD_FLAG, MEMBER(CaseResult, unexpected_pass)},
    {"resource_error", FIELD_FLAG, MEMBER(CaseResult, verdict.resource_error)},
    {"size", FIELD_NUMBER, MEMBER(CaseResult, worst_size)},
    {"sizes", FIELD_ARRAY, MEMBER(CaseResult, sizes),
     ITEMS(size_item, CaseResult, size_count, MAX_SIZES)},
    {"seconds", FIELD_SECONDS, MEMBER(CaseResult, seconds)},
    {"wrong_lanes", FIELD_NUMBER, MEMBER(CaseResult, verdict.wrong_lanes)},
    {"rule", FIELD_STRING, MEMBER(CaseResult, verdict.rule)},
    {"symptoms", FIELD_LIST, MEMBER(CaseResult, verdict.symptoms.items),
     ITEMS(string_item, CaseResult, verdict.symptoms.count, MAX_SYMPTOMS)},
    {"message", FIELD_STRING, MEMBER(CaseResult, verdict.message)},
    {"cost", FIELD_OBJECT, MEMBER(CaseResult, verdict.cost), .fields = cost_fields},
    {"evidence", FIELD_OBJECT, MEMBER(CaseResult, verdict.evidence), .fields = evidence_fields},
    {"driver_output", FIELD_STRING, MEMBER(CaseResult, driver_output)},
    {"batch", FIELD_LIST, MEMBER(CaseResult, batch),
     ITEMS(string_item, CaseResult, batch_count, RESULTS_MAX_CASES)},
    {0},
};

static void add_line(Text *line, json_t *object)
{
    text_add_json(line, object, JSON_REAL_PRECISION(4));
    text_add(line, "\n");
}

void header_to_line(const RunHeader *header, Text *line)
{
    json_t *object = json_pack("{si}", "format", RESULTS_FORMAT);
    json_object_update_new(object, fields_to_json(header_fields, header));
    add_line(line, object);
}

void result_to_line(const CaseResult *result, Text *line)
{
    add_line(line, fields_to_json(result_fields, result));
}

static json_t *parse_line(const char *line, size_t length, Error *error)
{
    json_error_t problem;
    json_t *value = json_loadb(line, length, JSON_REJECT_DUPLICATES, &problem);
    if (!value)
        error_set(error, "not valid JSON: %s", problem.text);
    return value;
}

static bool check_format(const json_t *object, Error *error)
{
    json_int_t format = json_integer_value(json_object_get(object, "format"));
    if (format > RESULTS_FORMAT)
        return error_set(error,
                         "results format %lld is later than format %d, which this wavects reads; "
                         "use a newer wavects",
                         format, RESULTS_FORMAT);
    return format > 0 ||
           error_set(error,
                     "not wavects results: the first line needs a whole number as \"format\"");
}

static bool check_shard(RunHeader *header, Error *error)
{
    if (!header->shard && !header->shard_count)
        header->shard = header->shard_count = 1;
    return (header->shard >= 1 && header->shard <= header->shard_count) ||
           error_set(error, "there is no shard %u of %u", header->shard, header->shard_count);
}

bool header_from_line(Arena *arena, const char *line, size_t length, RunHeader *header,
                      Error *error)
{
    *header = (RunHeader){0};
    json_t *object = parse_line(line, length, error);
    bool read = object && check_format(object, error) &&
                fields_from_json(arena, header_fields, object, header, error) &&
                check_shard(header, error);
    json_decref(object);
    return read;
}

bool result_from_line(Arena *arena, const char *line, size_t length, CaseResult *result,
                      Error *error)
{
    *result = (CaseResult){.verdict.evidence.where = ""};
    json_t *object = parse_line(line, length, error);
    bool read = object && fields_from_json(arena, result_fields, object, result, error);
    json_decref(object);
    return read;
}

CaseResult result_copy(Arena *arena, const CaseResult *result)
{
    Text line = {0};
    CaseResult copy;
    Error never;
    result_to_line(result, &line);
    result_from_line(arena, line.bytes, line.length, &copy, &never);
    text_free(&line);
    return copy;
}
