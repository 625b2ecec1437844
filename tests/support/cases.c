#include "support/cases.h"

#include "model/turns.h"
#include "runtime/numbers.h"

#include <stdlib.h>
#include <string.h>

int32_t random_between(uint64_t *seed, int32_t least, int32_t most) {
  return least + (int32_t)(tb_random(seed) % (uint64_t)(most - least + 1));
}

static bool one_in(uint64_t *seed, int32_t chances) {
  return random_between(seed, 1, chances) == 1;
}

tb_grid random_grid(uint64_t *seed, int32_t height, int32_t width, int32_t percent) {
  tb_grid grid;
  assert_true(tb_grid_init(&grid, height, width, 0));
  for (int32_t i = 0; i < height * width; i++)
    grid.cells[i] = random_between(seed, 1, 100) <= percent;
  return grid;
}

static tb_grid random_shape(uint64_t *seed, int32_t most_height, int32_t most_width, int32_t percent) {
  int32_t height = random_between(seed, 1, most_height), width = random_between(seed, 1, most_width);
  tb_grid shape = random_grid(seed, height, width, percent);
  shape.cells[random_between(seed, 0, height * width - 1)] = 1;
  return shape;
}

static void add_random_pieces(uint64_t *seed, tb_instance *instance) {
  for (int32_t kinds = random_between(seed, 1, 3); kinds > 0; kinds--) {
    tb_grid shape = random_shape(seed, one_in(seed, 4) ? 3 : 2, 3, 65);
    assert_true(
        tb_instance_add_piece(instance, &shape, one_in(seed, 3) ? random_between(seed, 0, 3) : TB_UNLIMITED));
    tb_grid_free(&shape);
    tb_instance merged;
    if (tb_instance_merged(instance, &merged) != instance) /* the same as an earlier one */
      tb_grid_free(&instance->pieces[--instance->piece_count].shape);
    tb_instance_free(&merged);
  }
}

tb_instance random_instance(uint64_t *seed, tb_problem problem, int32_t most_height, int32_t most_width) {
  tb_instance instance = {.problem = problem};
  instance.reflect = one_in(seed, 3);
  instance.no_rotate = one_in(seed, 5);
  if (problem == TB_FRAME) {
    for (int i = 0; i < 2; i++)
      instance.figures[i] = random_shape(seed, most_height, most_width, random_between(seed, 5, 95));
    return instance;
  }
  instance.maximize_cells = problem == TB_PACK && one_in(seed, 3);
  int32_t height = random_between(seed, (most_height + 1) / 2, most_height);
  int32_t width = random_between(seed, (most_width + 1) / 2, most_width);
  instance.board = random_grid(seed, height, width, one_in(seed, 3) ? 100 : random_between(seed, 60, 100));
  add_random_pieces(seed, &instance);
  return instance;
}

static void vary_piece(uint64_t *seed, tb_instance *instance, int32_t piece, unsigned features) {
  if (features & TB_RANGES && one_in(seed, 2)) {
    int32_t least = random_between(seed, 0, 2), most = least + random_between(seed, 0, 3);
    assert_true(tb_piece_set_range(instance, piece, least, one_in(seed, 3) ? TB_UNLIMITED : most));
  }
  if (features & TB_WORTHS && !instance->maximize_cells)
    assert_true(
        tb_piece_set_worth(instance, piece, random_between(seed, 1, one_in(seed, 8) ? TB_MAX_WORTH : 9)));
}

tb_instance random_puzzle(uint64_t *seed, tb_problem problem, int32_t most_height, int32_t most_width,
                          unsigned features) {
  tb_instance instance = random_instance(seed, problem, most_height, most_width);
  unsigned switches = features & TB_GAPS && one_in(seed, 3) ? TB_GAPS : 0;
  if (features & TB_DISTINCT && !one_in(seed, 4))
    switches |= features & (TB_DISTINCT | TB_ROTATIONS);
  assert_true(tb_instance_set_switches(&instance, switches));
  for (int32_t piece = 0; piece < instance.piece_count; piece++)
    vary_piece(seed, &instance, piece, features);
  return instance;
}

void repeat_random_pieces(uint64_t *seed, tb_instance *instance, unsigned features) {
  for (int32_t more = random_between(seed, 1, 3); more > 0; more--) {
    int32_t original = random_between(seed, 0, instance->piece_count - 1), piece = instance->piece_count;
    const tb_lattice *lattice = tb_instance_lattice(instance);
    int32_t turn = random_between(seed, 0, 2 * lattice->rotation_count - 1);
    tb_grid turned;
    assert_true(tb_shape_turn(lattice, &instance->pieces[original].shape, turn, &turned));
    assert_true(tb_instance_add_piece(instance, &turned,
                                      one_in(seed, 5) ? TB_UNLIMITED : random_between(seed, 0, 2)));
    tb_grid_free(&turned);
    assert_true(tb_piece_set_worth(instance, piece, tb_piece_worth(instance, original)));
    if (one_in(seed, 2))
      vary_piece(seed, instance, piece, features);
  }
}

static tb_instance with_pieces(tb_instance instance, const char *pieces) {
  char *words = strdup(pieces);
  for (char *rest = words; rest;) {
    tb_grid shape;
    assert_true(tb_piece_parse(strsep(&rest, " "), &shape, NULL));
    assert_true(tb_instance_add_piece(&instance, &shape, TB_UNLIMITED));
    tb_grid_free(&shape);
  }
  free(words);
  return instance;
}

tb_instance drawn_instance(tb_problem problem, const char *board, const char *pieces) {
  tb_instance instance = {.problem = problem};
  assert_true(tb_grid_parse(board, '.', '#', &instance.board, NULL));
  return with_pieces(instance, pieces);
}

tb_instance rectangle_instance(tb_problem problem, int32_t height, int32_t width, const char *pieces) {
  tb_instance instance = {.problem = problem};
  assert_true(tb_grid_init(&instance.board, height, width, 1));
  return with_pieces(instance, pieces);
}

tb_result solve_request(const tb_instance *instance, const char *spec, tb_request request) {
  char *words = strdup(spec), *rest = words;
  tb_options options = tb_default_options();
  tb_error error;
  tb_result result = {0};
  request.strategy = tb_strategy_find(strsep(&rest, ":"), &error);
  request.options = &options;
  bool ok = request.strategy != NULL;
  while (ok && rest) {
    char *value = strsep(&rest, ":");
    const char *name = strsep(&value, "=");
    ok = tb_options_set(&options, request.strategy, name, value, &error);
  }
  free(words);
  if (!ok || !tb_solve(instance, &request, &result, &error))
    fail_msg("%s: %s", spec, error.message);
  if (result.witness_state == TB_WITNESS_INVALID)
    fail_msg("%s: %s", spec, result.note);
  return result;
}

tb_result solve_with(const tb_instance *instance, const char *spec) {
  tb_result result = solve_request(instance, spec, (tb_request){0});
  assert_int_equal(result.status, TB_SOLVED);
  assert_string_equal(result.lower, result.upper);
  return result;
}

void assert_answer(const tb_instance *instance, const char *spec, const char *answer) {
  tb_result result = solve_with(instance, spec);
  if (!result.lower || strcmp(result.lower, answer) != 0)
    fail_msg("%s on a %s instance gave %s, not %s", spec, tb_problem_name(instance->problem), result.lower,
             answer);
  tb_result_free(&result);
}
