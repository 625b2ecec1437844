#include "show/hints.h"

#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/text.h"

#include <string.h>
#include <tilebench/pieces.h>
#include <tilebench/puzzle.h>
#include <tilebench/solve.h>

enum { PROBE_NS = 150000000, PROBE_BYTES = 256 << 20, REASON_NODES = 1000 };
enum { LARGEST_SET = 8 }; /* cells; larger ones take too long to list */

typedef enum { HAS_NO_TILING, HAS_A_TILING, MAY_HAVE_A_TILING } probe_finding;

/* Moves to allow, besides the instance's own. */
typedef struct {
  bool reflect, rotate;
  const char *off, *remedy;
} relaxation;

static const relaxation RELAXATIONS[] = {
    {.reflect = true, .off = "mirroring is off", .remedy = "with --reflect (in YAML, reflect: true)"},
    {.rotate = true, .off = "rotation is off", .remedy = "without --no-rotate (in YAML, rotate: true)"},
    {.reflect = true,
     .rotate = true,
     .off = "mirroring and rotation are off",
     .remedy = "with --reflect and without --no-rotate (in YAML, reflect: true and rotate: true)"},
};

/* Whether the pieces from `first` on are the members of a set, all with the same copies. */
static bool starts_set(const tb_instance *instance, int32_t first, const tb_instance *set) {
  if (set->piece_count > instance->piece_count - first)
    return false;
  for (int32_t i = 0; i < set->piece_count; i++)
    if (compare_grids(&instance->pieces[first + i].shape, &set->pieces[i].shape) != 0 ||
        instance->pieces[first + i].copies != instance->pieces[first].copies ||
        tb_piece_least(instance, first + i) != tb_piece_least(instance, first))
      return false;
  return true;
}

/* The number of members, if a whole set starts at this piece; otherwise 0. `sets` keeps them by size. */
static int32_t set_length_at(const tb_instance *instance, int32_t first, tb_instance sets[LARGEST_SET]) {
  int32_t size = tb_grid_count(&instance->pieces[first].shape);
  if (size > LARGEST_SET)
    return 0;
  tb_instance *set = &sets[size - 1];
  if (set->piece_count == 0) {
    *set = (tb_instance){.reflect = instance->reflect, .no_rotate = instance->no_rotate};
    must_allocate(tb_instance_add_set(set, tb_set_name_at(size - 1), TB_UNLIMITED, NULL));
  }
  return starts_set(instance, first, set) ? set->piece_count : 0;
}

/* The question of `tile` that the same words would ask with more moves, under which a set has fewer members.
 */
static tb_instance relax(const tb_instance *instance, relaxation more) {
  tb_instance relaxed = {.problem = TB_TILE,
                         .reflect = instance->reflect || more.reflect,
                         .no_rotate = instance->no_rotate && !more.rotate};
  tb_instance sets[LARGEST_SET] = {0};
  must_allocate(tb_grid_copy(&instance->board, &relaxed.board));
  must_allocate(tb_instance_set_gaps(&relaxed, tb_instance_features(instance) & TB_GAPS));
  for (int32_t i = 0; i < instance->piece_count;) {
    const tb_piece *piece = &instance->pieces[i];
    int32_t members = set_length_at(instance, i, sets), first_added = relaxed.piece_count;
    if (members > 0)
      must_allocate(tb_instance_add_set(&relaxed, tb_set_name_at(tb_grid_count(&piece->shape) - 1), 0, NULL));
    else
      must_allocate(tb_instance_add_piece(&relaxed, &piece->shape, 0));
    for (int32_t added = first_added; added < relaxed.piece_count; added++)
      must_allocate(tb_piece_set_range(&relaxed, added, tb_piece_least(instance, i), piece->copies));
    i += GREATER(members, 1);
  }
  for (int size = 0; size < LARGEST_SET; size++)
    tb_instance_free(&sets[size]);
  return relaxed;
}

static bool solve_briefly(const tb_instance *instance, uint64_t most_nodes, tb_result *result) {
  tb_request request = {.limits = {.time_ns = PROBE_NS, .nodes = most_nodes, .memory_bytes = PROBE_BYTES},
                        .cancel = interrupt_flag()};
  return tb_solve(instance, &request, result, NULL);
}

static probe_finding probe(const tb_instance *instance, relaxation more) {
  tb_instance relaxed = relax(instance, more);
  tb_result result;
  probe_finding found = HAS_NO_TILING;
  if (solve_briefly(&relaxed, 0, &result)) {
    found = result.witness_state == TB_WITNESS_VALID ? HAS_A_TILING
            : result.status == TB_SOLVED             ? HAS_NO_TILING
                                                     : MAY_HAVE_A_TILING;
    tb_result_free(&result);
  }
  tb_instance_free(&relaxed);
  return found;
}

/* Whether this turn of the shape is none of those that the instance allows. */
static bool is_new_turn(const tb_instance *instance, const tb_grid *shape, int32_t turn) {
  tb_grid turned;
  must_allocate(tb_grid_turn(shape, turn, &turned));
  bool is_new = !moves_onto(instance, shape, &turned);
  tb_grid_free(&turned);
  return is_new;
}

static bool adds_orientations(const tb_instance *instance, relaxation more) {
  if ((more.reflect && instance->reflect) || (more.rotate && !instance->no_rotate))
    return false;
  int32_t turn = more.reflect ? 4 : 1;
  for (int32_t i = 0; i < instance->piece_count; i++)
    if (is_new_turn(instance, &instance->pieces[i].shape, turn))
      return true;
  return false;
}

/* The first that gives a tiling, or else the first that the time was too short for, or else NULL. */
static const relaxation *find_remedy(const tb_instance *instance, bool *is_certain) {
  const relaxation *untold = NULL;
  for (const relaxation *more = RELAXATIONS; more < RELAXATIONS + COUNT_OF(RELAXATIONS); more++) {
    probe_finding found = adds_orientations(instance, *more) ? probe(instance, *more) : HAS_NO_TILING;
    *is_certain = found == HAS_A_TILING;
    if (*is_certain)
      return more;
    if (found == MAY_HAVE_A_TILING && !untold)
      untold = more;
  }
  return untold;
}

/* Whatever strategy gave the answer, `auto` looks for the reason before it searches. */
static void add_reason(const tb_instance *instance, text *out) {
  tb_instance as_tile;
  tb_result result;
  must_allocate(tb_instance_copy(instance, &as_tile) && tb_instance_set_distinct(&as_tile, false));
  as_tile.problem = TB_TILE;
  if (solve_briefly(&as_tile, REASON_NODES, &result)) {
    if (result.note[0] && result.witness_state == TB_WITNESS_NONE)
      text_addf(out, ": %s", result.note);
    tb_result_free(&result);
  }
  tb_instance_free(&as_tile);
}

bool may_surprise(const tb_instance *instance, const char *answer) {
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  return tb_instance_form(instance) == TB_PUZZLE &&
         (tb_grid_count(&instance->board) == 0 || (problem->is_exact_cover && !strcmp(answer, "0")));
}

char *hint_for(const tb_instance *instance, const char *answer) {
  if (!may_surprise(instance, answer))
    return NULL;
  if (tb_grid_count(&instance->board) == 0 && !tb_placed_at(instance, 0))
    return copy_string("the board is empty: it has no free cell ('.' is free, and '#' is blocked)");
  if (!tb_problem_at(instance->problem)->is_exact_cover || strcmp(answer, "0") != 0)
    return NULL;
  bool is_certain = false;
  const relaxation *remedy = find_remedy(instance, &is_certain);
  text reason = {0};
  add_reason(instance, &reason);
  char *hint = NULL;
  if (remedy)
    hint = format_string("no tiling while %s%s; there %s one %s", remedy->off, text_string(&reason),
                         is_certain ? "is" : "may be", remedy->remedy);
  else if (reason.length > 0)
    hint = format_string("no tiling%s", reason.bytes);
  text_free(&reason);
  return hint;
}
