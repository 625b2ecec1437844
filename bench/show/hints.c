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

/* The sets that words can name on a lattice: its own polyforms, and those of the flat lattices within it. */
typedef struct {
  tb_instance members[1 + TB_MOST_PLANES][LARGEST_SET]; /* by size; each is listed when it is first needed */
} set_shelf;

static const char *name_of_set(const tb_lattice *lattice, int32_t family, int32_t size) {
  return (family == 0 ? lattice : tb_lattice_at(lattice->planes[family - 1].lattice))->polyforms[size - 1];
}

/* The name of a set that starts whole at this piece, with the number of its members; otherwise NULL. */
static const char *find_set_at(const tb_instance *instance, int32_t first, set_shelf *shelf,
                               int32_t *length) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int32_t size = tb_grid_count(&instance->pieces[first].shape);
  /* No set has fewer members than an eighth of 2^size, so a short list is spared the listing. */
  if (size > LARGEST_SET || instance->piece_count - first < (1 << size) / 8)
    return NULL;
  for (int32_t family = 0; family <= lattice->plane_count; family++) {
    const char *name = name_of_set(lattice, family, size);
    tb_instance *set = &shelf->members[family][size - 1];
    if (name && set->piece_count == 0) {
      *set = (tb_instance){
          .lattice = instance->lattice, .reflect = instance->reflect, .no_rotate = instance->no_rotate};
      if (!tb_instance_add_set(set, name, TB_UNLIMITED, NULL))
        tb_instance_free(set); /* it has too many members to be in the instance */
    }
    if (set->piece_count > 0 && starts_set(instance, first, set)) {
      *length = set->piece_count;
      return name;
    }
  }
  return NULL;
}

/* Without its pieces. */
static tb_instance with_more_moves(const tb_instance *instance, relaxation more) {
  return (tb_instance){.problem = TB_TILE,
                       .lattice = instance->lattice,
                       .wrap = instance->wrap,
                       .reflect = instance->reflect || more.reflect,
                       .no_rotate = instance->no_rotate && !more.rotate};
}

/* The question of `tile` that the same words would ask with more moves, under which a set has fewer members.
 */
static tb_instance relax(const tb_instance *instance, relaxation more) {
  tb_instance relaxed = with_more_moves(instance, more);
  set_shelf shelf = {0};
  must_allocate(tb_grid_copy(&instance->board, &relaxed.board));
  if (instance->optional.cells)
    must_allocate(tb_grid_copy(&instance->optional, &relaxed.optional));
  must_allocate(tb_instance_set_gaps(&relaxed, tb_instance_features(instance) & TB_GAPS));
  for (int32_t i = 0; i < instance->piece_count;) {
    const tb_piece *piece = &instance->pieces[i];
    int32_t members = 1, first_added = relaxed.piece_count;
    const char *set = find_set_at(instance, i, &shelf, &members);
    if (set)
      must_allocate(tb_instance_add_set(&relaxed, set, TB_UNLIMITED, NULL));
    else
      must_allocate(tb_instance_add_piece(&relaxed, &piece->shape, 0));
    for (int32_t added = first_added; added < relaxed.piece_count; added++)
      must_allocate(tb_piece_set_range(&relaxed, added, tb_piece_least(instance, i), piece->copies));
    i += members;
  }
  for (size_t family = 0; family < COUNT_OF(shelf.members); family++)
    for (int size = 0; size < LARGEST_SET; size++)
      tb_instance_free(&shelf.members[family][size]);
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
  must_allocate(tb_shape_turn(tb_instance_lattice(instance), shape, turn, &turned));
  bool is_new = !moves_onto(instance, shape, &turned);
  tb_grid_free(&turned);
  return is_new;
}

static bool adds_orientations(const tb_instance *instance, relaxation more) {
  if ((more.reflect && instance->reflect) || (more.rotate && !instance->no_rotate))
    return false;
  /* If a shape is the same after a mirroring, then all its mirror images are rotations of it. */
  int32_t rotations = tb_instance_lattice(instance)->rotation_count;
  int32_t first = more.reflect ? rotations : 1, end = more.reflect ? rotations + 1 : rotations;
  for (int32_t i = 0; i < instance->piece_count; i++)
    for (int32_t turn = first; turn < end; turn++)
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

/* A flat piece is mirrored by turning it over, so people may expect the same of a solid one. */
static const char *caution_for(const tb_instance *instance, const relaxation *remedy) {
  bool makes_other_pieces = remedy->reflect && tb_instance_lattice(instance)->has_layers &&
                            (remedy->rotate || !instance->no_rotate);
  return makes_other_pieces ? ", but the mirror image of a solid is another piece" : "";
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
    hint = format_string("no tiling while %s%s; there %s one %s%s", remedy->off, text_string(&reason),
                         is_certain ? "is" : "may be", remedy->remedy, caution_for(instance, remedy));
  else if (reason.length > 0)
    hint = format_string("no tiling%s", reason.bytes);
  text_free(&reason);
  return hint;
}
