/* A judge or YAML instance file, read as each problem, is refused by name or survives being written again. */
#include "config/instance_file.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CASES_CHECKED = 8, MOST_CELLS_CHECKED = 1 << 14, MOST_PIECES_CHECKED = 200 };

static void check_judge_format(const tb_instance *instance) {
  text written = {0};
  REQUIRE((written.bytes = tb_judge_write(instance, 1, &written.length)));
  tb_cases read;
  fault why;
  REQUIRE_OK(instance_bytes_read("written", &written, instance->problem, NULL, &read, &why), why);
  REQUIRE(read.count == 1 && !*read.warning.message);
  /* The format leaves out moves and optional cells that change nothing, and how the tromino of count was
   * drawn. */
  tb_instance meant = *instance;
  meant.reflect = meant.no_rotate = false;
  meant.optional = (tb_grid){0};
  if (tb_problem_at(meant.problem)->is_exact_cover)
    meant.pieces = read.instances->pieces;
  REQUIRE(same_instance(read.instances, &meant));
  tb_cases_free(&read);
  free(written.bytes);
}

static void check_file(const text *file, tb_problem problem) {
  tb_cases cases;
  fault why = {""};
  if (!instance_bytes_read("input", file, problem, NULL, &cases, &why)) {
    REQUIRE_OK(!strncmp(why.message, "input:", strlen("input:")), why);
    return;
  }
  for (size_t i = 0; i < cases.count && i < MOST_CASES_CHECKED; i++) {
    const tb_instance *instance = &cases.instances[i];
    REQUIRE(instance->problem == problem);
    if (instance->board.height * instance->board.width > MOST_CELLS_CHECKED ||
        instance->piece_count > MOST_PIECES_CHECKED)
      continue;
    require_sound_instance(instance);
    if (tb_judge_can_write(instance, NULL))
      check_judge_format(instance);
  }
  tb_cases_free(&cases);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  for (int problem = 0; tb_problem_at(problem); problem++)
    check_file(&(text){(char *)bytes, size, size}, (tb_problem)problem);
  return 0;
}
