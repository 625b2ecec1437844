#include "check/case_source.h"

#include "check/judge_advice.h"
#include "check/judge_rules.h"
#include "config/instance_file.h"
#include "generate/chance.h"
#include "generate/judge.h"
#include "util/memory.h"

case_source case_source_generate(tb_problem problem, uint64_t seed, uint64_t total) {
  return (case_source){
      .problem = problem, .seed = seed, .total = total ? total : advice_for(problem)->usual_cases};
}

static bool check_case(const tb_instance *instance, fault *why) {
  tb_error error;
  return (tb_judge_can_write(instance, &error) || FAIL(why, "%s", error.message)) &&
         judge_allows(instance, why);
}

bool case_source_read(tb_problem problem, const char *path, case_source *source, fault *why) {
  *source = (case_source){.problem = problem};
  if (!instance_file_read(path, problem, NULL, &source->stored, why))
    return false;
  source->total = source->stored.count;
  bool ok = source->total > 0 || FAIL(why, "%s: the file has no cases", path);
  for (size_t i = 0; ok && i < source->total; i++)
    ok = check_case(&source->stored.instances[i], why) ||
         FAIL(why, "%s: case %zu breaks the rules of %s: %s", path, i + 1, judge_of(problem)->name,
              why->message);
  if (!ok)
    case_source_free(source);
  return ok;
}

void case_source_free(case_source *source) {
  tb_cases_free(&source->stored);
}

uint64_t case_source_file_count(const case_source *source) {
  return (source->total - 1) / judge_of(source->problem)->most_cases + 1;
}

static tb_instance make_case(const case_source *source, uint64_t index) {
  if (source->stored.count > 0) {
    tb_instance copy;
    must_allocate(tb_instance_copy(&source->stored.instances[index], &copy));
    return copy;
  }
  uint64_t random = source->seed;
  random_absorb(&random, index);
  uint64_t percent = 200 * (index + 1) / source->total;
  return judge_legal_instance(source->problem, tb_random(&random), (int32_t)LESSER(percent, 100));
}

case_file case_source_next(case_source *source) {
  case_file file = {0};
  while (source->taken < source->total && file.count < judge_of(source->problem)->most_cases) {
    tb_instance instance = make_case(source, source->taken++);
    case_file_add(&file, &instance, reference_answer(&instance));
    tb_instance_free(&instance);
  }
  return file;
}
