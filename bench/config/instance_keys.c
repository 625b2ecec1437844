#include "config/instance_keys.h"

#include "config/grids.h"
#include "config/lattice_keys.h"
#include "config/letters.h"
#include "config/piece_list.h"
#include "config/piece_words.h"
#include "formats/instance_write.h"
#include "generate/judge.h"
#include "util/memory.h"
#include "util/problems.h"

#include <string.h>
#include <tilebench/puzzle.h>

const char *const GOAL_NAMES[GOALS] = {"pieces", "cells", "worth"};

static bool read_goal(const yaml_node *value, tb_instance *instance, fault *why) {
  size_t goal;
  if (!read_choice(value, "thing to maximize", GOAL_NAMES, GOALS, &goal, why))
    return false;
  instance->maximize_cells = goal == GOAL_CELLS;
  return goal == GOAL_PIECES || problem_is_in(instance->problem, maximizing_problems()) ||
         FAIL_AT(why, value, "only %s can maximize %s",
                 name_problems(maximizing_problems(), ", ", " and ").string, GOAL_NAMES[goal]);
}

static bool takes_worths(const char *goal, fault *why) {
  return !goal || !strcmp(goal, GOAL_NAMES[GOAL_WORTH]) ||
         FAIL(why, "the pieces have worths, which maximizing %s would ignore; maximize worth, or drop them",
              goal);
}

bool check_goal(const char *goal, const tb_instance *instance, fault *why) {
  return !(tb_instance_features(instance) & TB_WORTHS) || takes_worths(goal, why);
}

bool check_goal_key(const yaml_node *map, const tb_instance *instance, fault *why) {
  const yaml_node *goal = yaml_find(map, "maximize");
  return !goal || check_goal(goal->text, instance, why) || BLAME(why, goal);
}

/* By their keys, since a worth of 1 leaves no trace in an instance. */
static bool check_goal_of_list(const yaml_node *map, const yaml_node *pieces, fault *why) {
  const yaml_node *goal = yaml_find(map, "maximize");
  for (size_t i = 0; goal && i < item_count(pieces); i++)
    if (yaml_find(item_at(pieces, i), "worth"))
      return takes_worths(goal->text, why) || BLAME(why, goal);
  return true;
}

static bool check_switch(const yaml_node *value, const char *name, problem_set problems,
                         const tb_instance *instance, fault *why) {
  return problem_is_in(instance->problem, problems) ||
         FAIL_AT(why, value, "'%s' means nothing for %s; it is for %s", name,
                 tb_problem_name(instance->problem), name_problems(problems, ", ", " and ").string);
}

static bool read_gaps(const yaml_node *value, tb_instance *instance, fault *why) {
  bool is_on = false;
  if (!read_flag(value, &is_on, why) ||
      (is_on && !check_switch(value, "gaps", exact_cover_problems(), instance, why)))
    return false;
  must_allocate(tb_instance_set_gaps(instance, is_on));
  return true;
}

void set_distinct(tb_instance *instance, bool is_on, bool by_rotations) {
  unsigned added = (is_on ? TB_DISTINCT : 0) | (by_rotations ? TB_ROTATIONS : 0);
  must_allocate(tb_instance_set_switches(instance, (tb_instance_features(instance) & TB_GAPS) | added));
}

static bool read_distinct(const yaml_node *value, tb_instance *instance, fault *why) {
  bool by_rotations = value->text && !strcmp(value->text, ROTATIONS_WORD), is_on = by_rotations;
  if (!by_rotations && !read_flag(value, &is_on, why))
    return fail_wanting(value, "true, false or " ROTATIONS_WORD, why);
  if (is_on && !check_switch(value, "distinct", counting_problems(), instance, why))
    return false;
  set_distinct(instance, is_on, by_rotations);
  return true;
}

bool read_free_characters(const yaml_node *map, const char **characters, fault *why) {
  const yaml_node *value = yaml_find(map, "free");
  *characters = value ? value->text : NULL;
  return !value || (value->kind == NODE_TEXT && *value->text) ||
         fail_wanting(value, "the characters that are free cells, in quotes, such as \"X#\"", why);
}

bool read_moves(const yaml_node *map, tb_instance *instance, fault *why) {
  static const struct {
    const char *name;
    bool is_for_figures;
  } OWN_KEYS[] = {{"board", false},   {"free", false}, {"pieces", false}, {"maximize", false},
                  {"lattice", false}, {"wrap", false}, {"figures", true}};
  for (size_t i = 0; i < COUNT_OF(OWN_KEYS); i++) {
    const yaml_node *value = yaml_find(map, OWN_KEYS[i].name);
    if (value && OWN_KEYS[i].is_for_figures != tb_problem_at(instance->problem)->has_figures)
      return FAIL_AT(why, value, "%s takes no '%s'", tb_problem_name(instance->problem), OWN_KEYS[i].name);
  }
  const yaml_node *reflect = yaml_find(map, "reflect"), *rotate = yaml_find(map, "rotate");
  const yaml_node *goal = yaml_find(map, "maximize");
  bool rotates = !instance->no_rotate;
  bool ok = (!reflect || read_flag(reflect, &instance->reflect, why)) &&
            (!rotate || read_flag(rotate, &rotates, why)) && (!goal || read_goal(goal, instance, why));
  instance->no_rotate = !rotates;
  const yaml_node *gaps = yaml_find(map, "gaps"), *distinct = yaml_find(map, "distinct");
  return ok && read_lattice_keys(map, instance, why) && (!gaps || read_gaps(gaps, instance, why)) &&
         (!distinct || read_distinct(distinct, instance, why));
}

bool read_given_pieces(const yaml_node *map, tb_instance *instance, fault *why) {
  const yaml_node *pieces = yaml_find(map, "pieces");
  if (pieces)
    return check_goal_of_list(map, pieces, why) && read_pieces(pieces, instance, NULL, why);
  if (tb_problem_at(instance->problem)->has_figures)
    return true;
  if (!judge_of(instance->problem)->fixed_piece)
    return FAIL_AT(why, map, "%s needs 'pieces', such as [T4]", tb_problem_name(instance->problem));
  if (instance->lattice != TB_SQUARE)
    return add_piece_named(instance, judge_of(instance->problem)->fixed_piece, ANY_COPIES, why) ||
           FAIL_AT(why, map,
                   "the %s lattice has no default piece; give --piece, or in YAML 'pieces', such as %s",
                   tb_instance_lattice(instance)->name, tb_instance_lattice(instance)->polyforms[2]);
  judge_add_fixed_piece(instance);
  return true;
}

static bool read_figures(const yaml_node *value, tb_grid figures[2], fault *why) {
  if (value->kind != NODE_LIST || value->count != 2)
    return FAIL_AT(why, value, "'figures' is a list of two grids, such as [[\"11\", \"10\"], [\"1\"]]");
  return read_grid(value->items[0], GRID_FIGURE, &figures[0], why) &&
         read_grid(value->items[1], GRID_FIGURE, &figures[1], why);
}

static bool read_board_and_pieces(const yaml_node *map, const case_changes *changes, tb_instance *instance,
                                  fault *why) {
  bool pieces_follow = changes && changes->add_pieces;
  const char *free_characters;
  if (!read_free_characters(map, &free_characters, why))
    return false;
  if (changes && changes->free_characters)
    free_characters = changes->free_characters;
  return read_board(yaml_find(map, "board"), free_characters, instance, why) &&
         ((pieces_follow && !yaml_find(map, "pieces")) || read_given_pieces(map, instance, why));
}

/* Letters use up copies, so a case that has them needs the pieces of the changes as its own. */
static bool change_case(const yaml_node *map, case_changes *changes, tb_instance *instance, fault *why) {
  if (!changes_apply(changes, instance, why))
    return false;
  if (changes->add_pieces && has_letters(&instance->board)) {
    tb_instance built = changes_build(changes, instance);
    tb_instance_free(instance);
    *instance = built;
  }
  return changes->goal || check_goal_key(map, changes_pieces(changes, instance), why);
}

/* What the reader of a file gives must be known before the board and the sets are read. */
static bool take_early_changes(const yaml_node *map, const case_changes *changes, tb_instance *instance,
                               fault *why) {
  const yaml_node *stated = yaml_find(map, "lattice");
  if (changes->has_lattice && stated && instance->lattice != changes->lattice)
    return FAIL_AT(why, stated, "this is on the %s lattice, but %s was asked for", stated->text,
                   tb_lattice_at(changes->lattice)->name);
  if (changes->has_lattice)
    instance->lattice = changes->lattice;
  if (changes->wrap)
    instance->wrap = changes->wrap;
  if (!changes->add_pieces) {
    instance->reflect |= changes->reflects;
    instance->no_rotate &= !changes->rotates;
  }
  return true;
}

bool read_instance(const yaml_node *map, case_changes *changes, tb_instance *instance, fault *why) {
  bool has_figures = tb_problem_at(instance->problem)->has_figures;
  const char *name = has_figures ? "figures" : "board";
  const yaml_node *grids = yaml_find(map, name);
  if (!read_moves(map, instance, why))
    return false;
  if (!grids)
    return FAIL_AT(why, map, "%s needs '%s'", tb_problem_name(instance->problem), name);
  if (changes && !take_early_changes(map, changes, instance, why))
    return false;
  bool ok = has_figures ? read_figures(grids, instance->figures, why)
                        : read_board_and_pieces(map, changes, instance, why);
  if (!ok || (changes && !change_case(map, changes, instance, why)))
    return false;
  if (!check_wrap(instance, why))
    return BLAME(why, changes && changes->wrap ? grids : yaml_find(map, "wrap"));
  if (has_letters(&instance->board) && !place_letters(grids, instance, why))
    return false;
  return check_placements(instance, changes ? changes_pieces(changes, instance) : instance, why) ||
         BLAME(why, grids);
}
