#include "cli/redraw.h"

#include "cli/flags.h"
#include "config/suite.h"
#include "driver/keys.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "show/result_json.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/name_map.h"
#include "util/units.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_REQUEST = 1 << 30, SEARCH_MEMORY = 1 << 28 };

/* The engines may count tilings without laying one, so a plain search gets the second try. */
static const char *const STRATEGIES[] = {"auto", "dlx"};

/* Returns the strategy whose result it is, or NULL with nothing to free. */
static const char *find_witness(const tb_instance *instance, uint64_t time_ns, tb_result *result) {
  const char *found_by = NULL;
  for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
    tb_request request = {.strategy = tb_strategy_find(STRATEGIES[i], NULL),
                          .limits = {.time_ns = time_ns, .memory_bytes = SEARCH_MEMORY}};
    tb_result attempt;
    if (!tb_solve(instance, &request, &attempt, NULL))
      continue;
    bool has_witness = attempt.witness_state == TB_WITNESS_VALID;
    bool has_none = attempt.status == TB_SOLVED && !strcmp(attempt.lower, "0");
    if (found_by)
      tb_result_free(result);
    *result = attempt;
    found_by = STRATEGIES[i];
    if (has_witness || has_none)
      break;
  }
  return found_by;
}

/* A picture needs only the chosen options of an exact cover, whose whole text may be very long. */
static json_object *describe(const tb_instance *instance) {
  if (form_of(instance)->has_grid)
    return instance_to_json(instance);
  json_object *brief = json_new_object();
  json_set(brief, "problem", json_new_string(tb_problem_name(instance->problem)));
  json_set(brief, DLX_WORD, NULL);
  return brief;
}

static void print_solution(const tb_instance *instance, uint64_t time_ns) {
  text scratch = {0};
  json_object *solution = json_new_object();
  json_set(solution, "hash", json_new_string(digest_show(instance_hash(instance, &scratch)).string));
  json_set(solution, "instance", describe(instance));
  tb_result result;
  const char *strategy = find_witness(instance, time_ns, &result);
  json_set(solution, "strategy", json_new_string(strategy));
  if (strategy)
    result_set_json(solution, instance, GRID_ORIGIN, &result);
  puts(json_on_one_line(solution));
  fflush(stdout); /* a report that stops waiting keeps what is done */
  json_object_put(solution);
  if (strategy)
    tb_result_free(&result);
  text_free(&scratch);
}

static bool print_wanted(const suite *loaded, const name_map *wanted, uint64_t time_ns, fault *why) {
  for (size_t entry = 0; entry < loaded->entry_count; entry++) {
    const suite_entry *family = &loaded->entries[entry];
    for (size_t i = 0; i < family->instance_count; i++) {
      instance_label label = entry_label(loaded, family, i);
      bool is_wanted = name_map_get(wanted, label.name) != NULL;
      instance_label_free(loaded, &label);
      if (!is_wanted)
        continue;
      tb_instance instance;
      if (!entry_build(family, i, &instance, why))
        return false;
      print_solution(&instance, time_ns);
      tb_instance_free(&instance);
    }
  }
  return true;
}

static bool load_suite(const json_object *request, suite *loaded, fault *why) {
  const char *path = json_object_get_string(json_member(request, "path"));
  const char *given = json_object_get_string(json_member(request, "config"));
  if (!path)
    return FAIL(why, "the request names no suite");
  if (!given)
    return suite_load(path, "", loaded, why); /* no strategy is wanted */
  text config = {0};
  text_add(&config, given);
  bool ok = suite_read(path, &config, loaded, why);
  text_free(&config);
  return ok;
}

static bool answer(const json_object *request, fault *why) {
  const json_object *names = json_member(request, "names");
  uint64_t milliseconds = json_object_get_uint64(json_member(request, "milliseconds"));
  if (!json_object_is_type(names, json_type_array) || milliseconds == 0)
    return FAIL(why, "the request needs names and milliseconds");
  suite loaded;
  if (!load_suite(request, &loaded, why))
    return false;
  name_map wanted = {0};
  for (size_t i = 0; i < json_length(names); i++)
    name_map_put(&wanted, json_text(json_item(names, i)), names);
  bool ok = print_wanted(&loaded, &wanted, milliseconds * (NS_A_SECOND / 1000), why);
  name_map_free(&wanted);
  suite_free(&loaded);
  return ok;
}

int redraw(void) {
  fault why;
  text content = {0};
  json_object *request = NULL;
  if (read_file("-", LONGEST_REQUEST, &content, &why))
    request = json_read("the request", content.bytes, content.length, &why);
  bool ok = request && answer(request, &why);
  json_object_put(request);
  text_free(&content);
  return ok ? EXIT_DONE : complain(&why, EXIT_BAD_INPUT);
}
