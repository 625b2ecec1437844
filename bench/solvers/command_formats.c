#include "solvers/command_formats.h"

#include "formats/instance_write.h"
#include "solvers/placeholders.h"
#include "solvers/reply_mip.h"
#include "solvers/reply_sat.h"
#include "solvers/reply_witness.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <tilebench/export.h>
#include <tilebench/judge.h>

enum {
  /* Not `tile`, since a program would take its input for that of `count`. */
  JUDGES_PROBLEMS = 1 << TB_COUNT | 1 << TB_PACK | 1 << TB_FRAME,
  EXPORTED_FEATURES = TB_RANGES | TB_GAPS | FEATURE_DLX | FEATURE_LATTICE | FEATURE_WRAP | FEATURE_OPTIONAL,
  MOST_EXPORT_BYTES = 1 << 30,
};

static bool write_judge(const char *name, const tb_instance *instance, const command_task *task, text *out,
                        fault *why) {
  (void)name, (void)task;
  tb_instance room;
  const tb_instance *merged = merged_instance(instance, &room);
  tb_error lack;
  bool ok = tb_judge_can_write(merged, &lack) || FAIL(why, "%.150s; see `format: json`", lack.message);
  if (ok) {
    size_t length;
    char *file = tb_judge_write(merged, 1, &length);
    must_allocate(file != NULL);
    text_add_bytes(out, file, length);
    free(file);
  }
  tb_instance_free(&room);
  return ok;
}

static bool write_json(const char *name, const tb_instance *instance, const command_task *task, text *out,
                       fault *why) {
  (void)name, (void)why;
  tb_limits limits = task->limits;
  json_object *request = question_to_json(instance);
  json_set(request, "time_limit_s", limits.time_ns ? json_new_seconds(limits.time_ns) : NULL);
  if (limits.cpu_ns)
    json_set(request, "cpu_limit_s", json_new_seconds(limits.cpu_ns));
  json_set(request, "memory_limit_bytes", limits.memory_bytes ? json_new_whole(limits.memory_bytes) : NULL);
  json_set(request, SEED_NAME, task->seed != UNKNOWN ? json_new_whole(task->seed) : NULL);
  text_addf(out, "%s\n", json_on_one_line(request));
  json_object_put(request);
  return true;
}

static bool add_exported(const char *bytes, size_t length, void *context) {
  text *out = context;
  text_add_bytes(out, bytes, length);
  return out->length <= MOST_EXPORT_BYTES && !interrupt_signal();
}

static bool write_export(const char *name, const tb_instance *instance, const command_task *task, text *out,
                         fault *why) {
  (void)task;
  tb_error error;
  if (tb_export(instance, name, add_exported, out, &error))
    return true;
  if (out->length > MOST_EXPORT_BYTES)
    return FAIL(why, "as %s, the instance takes more than %d GiB", name, MOST_EXPORT_BYTES >> 30);
  return FAIL(why, "%s", error.message);
}

const format_info COMMAND_FORMATS[COMMAND_FORMAT_COUNT] = {
    [FORMAT_JUDGE] = {.name = "judge",
                      .suffix = ".in",
                      .problems = JUDGES_PROBLEMS,
                      .write = write_judge,
                      .read = reply_read_answer},
    [FORMAT_JSON] = {.name = "json",
                     .suffix = ".json",
                     .problems = JUDGES_PROBLEMS,
                     .has_seed = true,
                     .has_progress = true,
                     .write = write_json,
                     .read = reply_read_json,
                     .read_bounds = reply_read_json_bounds,
                     .check_witness = reply_check_witness},
    [FORMAT_CNF] = {.name = "cnf",
                    .suffix = ".cnf",
                    .problems = 1 << TB_TILE,
                    .parsed_problems = 1 << TB_COUNT,
                    .features = EXPORTED_FEATURES,
                    .is_exported = true,
                    .answer_exit_codes = {SAT_EXIT_CODE, UNSAT_EXIT_CODE},
                    .write = write_export,
                    .read = reply_read_answer,
                    .read_verdict = sat_read_verdict,
                    .check_witness = sat_check_model,
                    .gave_up = "^([sc] +UNKNOWN|INDETERMINATE) *$"},
    [FORMAT_LP] = {.name = "lp",
                   .suffix = ".lp",
                   .problems = 1 << TB_PACK | 1 << TB_TILE,
                   .features = EXPORTED_FEATURES | TB_WORTHS,
                   .is_exported = true,
                   .has_objective = true,
                   .gave_up_exit_code = 1, /* HiGHS */
                   .write = write_export,
                   .read = reply_read_answer,
                   .overrule = mip_overrule,
                   .gave_up = MIP_GAVE_UP},
    [FORMAT_DLX] = {.name = "dlx",
                    .suffix = ".dlx",
                    .problems = 1 << TB_COUNT | 1 << TB_TILE,
                    .features = EXPORTED_FEATURES,
                    .is_exported = true,
                    .write = write_export,
                    .read = reply_read_answer,
                    .gave_up = "^TIMEOUT!"},
};

problem_set command_usual_problems(const command *external) {
  const format_info *format = format_of(external);
  return format->problems |
         (settings_find(&external->patterns, ANSWER_PATTERN) ? format->parsed_problems : 0);
}

static unsigned features_needed(const tb_instance *instance) {
  _Static_assert((int)FEATURE_DLX == (int)TB_ANY_COVER, "the lower bits are the library's");
  unsigned features = tb_instance_features(instance);
  if (instance->exact_cover)
    return features;
  bool has_optional = instance->optional.cells && tb_problem_at(instance->problem)->is_exact_cover;
  return (features & ~(unsigned)TB_ANY_COVER) | (instance->lattice != TB_SQUARE ? FEATURE_LATTICE : 0) |
         (instance->wrap ? FEATURE_WRAP : 0) | (has_optional ? FEATURE_OPTIONAL : 0);
}

static bool check_features(const command *external, const tb_instance *instance, fault *why) {
  tb_instance room;
  unsigned foreign = features_needed(merged_instance(instance, &room)) & ~external->features;
  tb_instance_free(&room);
  return !foreign || FAIL(why, "its 'features' leave out %s", FEATURE_WORDS[__builtin_ctz(foreign)]);
}

bool command_write_request(const command *external, const tb_instance *instance, const command_task *task,
                           text *out, fault *why) {
  const format_info *format = format_of(external);
  return format->write(format->name, instance, task, out, why) && check_features(external, instance, why);
}
