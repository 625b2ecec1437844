#include "config/case_changes.h"

#include "config/instance_keys.h"
#include "util/memory.h"

#include <tilebench/puzzle.h>

static bool fill_prototype(case_changes *changes, const tb_instance *instance, fault *why) {
  tb_instance *prototype = &changes->prototypes[instance->lattice][instance->reflect][instance->no_rotate];
  if (prototype->piece_count > 0)
    return true;
  *prototype = (tb_instance){.problem = instance->problem,
                             .reflect = instance->reflect,
                             .no_rotate = instance->no_rotate,
                             .lattice = instance->lattice};
  return changes->add_pieces(changes->context, prototype, why);
}

bool changes_apply(case_changes *changes, tb_instance *instance, fault *why) {
  if (!changes->change_rules(changes->context, instance, why))
    return false;
  if (changes->add_pieces && !fill_prototype(changes, instance, why))
    return false;
  const char *goal = instance->maximize_cells ? GOAL_NAMES[GOAL_CELLS] : changes->goal;
  return check_goal(goal, changes_pieces(changes, instance), why) ||
         FAIL(why, "%s, %s", changes->origin, why->message);
}

const tb_instance *changes_pieces(const case_changes *changes, const tb_instance *instance) {
  bool has_them_already = !changes->add_pieces || tb_placed_at(instance, 0);
  return has_them_already ? instance
                          : &changes->prototypes[instance->lattice][instance->reflect][instance->no_rotate];
}

tb_instance changes_build(const case_changes *changes, const tb_instance *instance) {
  const tb_instance *holder = changes_pieces(changes, instance);
  tb_instance view = *instance, built;
  view.pieces = holder->pieces;
  view.piece_count = holder->piece_count;
  must_allocate(tb_instance_copy(&view, &built));
  return built;
}

void changes_free(case_changes *changes) {
  for (int i = 0; i < 4 * TB_LATTICES; i++)
    tb_instance_free(&changes->prototypes[i / 4][i / 2 % 2][i % 2]);
}
