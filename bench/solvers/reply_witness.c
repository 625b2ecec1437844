#include "solvers/reply_witness.h"

#include "formats/json.h"
#include "util/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>

static bool is_solution(const json_object *numbers, const tb_instance *instance, fault *why) {
  if (!json_object_is_type(numbers, json_type_array))
    return FAIL(why, "it is not a list of option numbers");
  size_t count = json_object_array_length(numbers);
  int32_t option_count = instance->exact_cover->option_count;
  tb_placement *options = NEW(tb_placement, count);
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    const json_object *item = json_object_array_get_idx(numbers, i);
    int32_t number = json_object_is_type(item, json_type_int) ? json_object_get_int(item) : 0;
    ok = (number >= 1 && number <= option_count) ||
         FAIL(why, "its entry %zu is no option number from 1 to %d", i + 1, option_count);
    options[i].piece = ok ? number - 1 : 0;
  }
  int64_t unused;
  tb_error error;
  ok = ok && (tb_witness_check(instance, options, (int32_t)count, &unused, &error) ||
              FAIL(why, "%s", error.message));
  free(options);
  return ok;
}

void reply_check_witness(reply_word output, const tb_instance *instance, tb_result *result) {
  fault why;
  json_object *reply = json_read("stdout", output.start, output.length, &why);
  const json_object *numbers = json_member(reply, "witness");
  bool denies_any = result->upper && !strcmp(result->upper, "0");
  bool is_empty = json_object_is_type(numbers, json_type_array) && json_object_array_length(numbers) == 0;
  bool shows_none = !numbers || (is_empty && (denies_any || result->status != TB_SOLVED));
  if (!shows_none) {
    bool is_valid = is_solution(numbers, instance, &why) &&
                    (!denies_any || FAIL(&why, "it is a solution, yet the answer is 0"));
    result->witness_state = is_valid ? TB_WITNESS_VALID : TB_WITNESS_INVALID;
    if (!is_valid)
      snprintf(result->note, sizeof result->note, "invalid witness: %.160s", why.message);
  }
  json_object_put(reply);
}
