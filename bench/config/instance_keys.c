#include "config/instance_keys.h"

#include "config/cell_list.h"
#include "config/free_drawing.h"
#include "config/grids.h"
#include "config/letters.h"
#include "config/piece_list.h"
#include "formats/instance_write.h"
#include "generate/judge.h"
#include "util/memory.h"
#include "util/problems.h"

#include <ctype.h>
#include <stdlib.h>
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
  } OWN_KEYS[] = {
      {"board", false}, {"free", false}, {"pieces", false}, {"maximize", false}, {"figures", true}};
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
  return ok && (!gaps || read_gaps(gaps, instance, why)) &&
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
  judge_add_fixed_piece(instance);
  return true;
}

static bool read_side(const yaml_node *value, void *target, fault *why) {
  uint64_t side = 0;
  if (value->kind == NODE_LIST)
    return FAIL_AT(why, value, "a board has one size; to sweep sizes, use generate: {kind: rectangle, ...}");
  bool ok = read_whole(value, 0, TB_MAX_SIDE, &side, why);
  *(int32_t *)target = (int32_t)side;
  return ok;
}

/* Gives -1 if no digit comes next. Blanks round the number are passed over. */
static long take_side(const char **at) {
  char *end;
  *at += strspn(*at, " ");
  if (!isdigit((unsigned char)**at))
    return -1;
  long side = strtol(*at, &end, 10);
  *at = end + strspn(end, " ");
  return side;
}

static bool read_size(const yaml_node *value, tb_grid *board, fault *why) {
  static const char TIMES[] = "\xc3\x97";
  const char *at = value->text;
  long height = take_side(&at), width = -1;
  size_t sign_length = !strncmp(at, TIMES, strlen(TIMES)) ? strlen(TIMES) : *at == 'x' || *at == 'X';
  at += sign_length;
  if (sign_length > 0)
    width = take_side(&at);
  if (width < 0 || *at)
    return fail_wanting(value, "a size as HEIGHTxWIDTH, such as 6x10, or rows of '.' and '#'", why);
  if (height > TB_MAX_SIDE || width > TB_MAX_SIDE)
    return FAIL_AT(why, value, "the board is past the limit of %d cells a side", TB_MAX_SIDE);
  *board = (tb_grid){.height = (int32_t)height, .width = (int32_t)width};
  return true;
}

static const key BOARD_KEYS[] = {{"height", read_side, offsetof(tb_grid, height)},
                                 {"width", read_side, offsetof(tb_grid, width)},
                                 {"cells"}};

static bool read_sides(const yaml_node *map, tb_grid *board, fault *why) {
  return read_map(map, "a board", BOARD_KEYS, COUNT_OF(BOARD_KEYS), board, why) &&
         (map->count == 2 || FAIL_AT(why, map, "a board needs both 'height' and 'width'"));
}

static bool read_board_cells(const yaml_node *map, tb_grid *board, tb_instance *instance, fault *why) {
  tb_cell origin;
  if (!read_map(map, "a board", BOARD_KEYS, COUNT_OF(BOARD_KEYS), board, why))
    return false;
  if (map->count > 1)
    return FAIL_AT(why, map, "a board has 'cells' or a size, but not both");
  if (!read_cell_list(yaml_find(map, "cells"), "board", board, &origin, why))
    return false;
  must_allocate(tb_instance_set_origin(instance, (tb_point){.row = origin.row, .col = origin.col}));
  return true;
}

static bool read_board(const yaml_node *value, const char *free_characters, tb_grid *board,
                       tb_instance *instance, fault *why) {
  bool is_size =
      value->kind == NODE_TEXT && isdigit((unsigned char)*value->text) && !strpbrk(value->text, "/\n");
  tb_grid unused;
  if (free_characters && (value->kind == NODE_MAP || (is_size && read_size(value, &unused, why))))
    return FAIL_AT(why, value,
                   "free characters are for a drawing, and this board is given by its size or cells");
  if (free_characters)
    return read_free_drawing(value, free_characters, board, why);
  if (yaml_find(value, "cells"))
    return read_board_cells(value, board, instance, why);
  if (!is_size && value->kind != NODE_MAP)
    return read_grid(value, GRID_BOARD, board, why);
  return (is_size ? read_size : read_sides)(value, board, why) &&
         (board->height * board->width <= TB_MAX_BOARD_CELLS ||
          FAIL_AT(why, value, "a board of %dx%d is past the limit of %d cells", board->height, board->width,
                  TB_MAX_BOARD_CELLS));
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
  tb_grid board = {0};
  const char *free_characters;
  if (!read_free_characters(map, &free_characters, why))
    return false;
  if (changes && changes->free_characters)
    free_characters = changes->free_characters;
  bool ok = read_board(yaml_find(map, "board"), free_characters, &board, instance, why) &&
            ((pieces_follow && !yaml_find(map, "pieces")) || read_given_pieces(map, instance, why));
  instance->board = board;
  return ok;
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

bool read_instance(const yaml_node *map, case_changes *changes, tb_instance *instance, fault *why) {
  bool has_figures = tb_problem_at(instance->problem)->has_figures;
  const char *name = has_figures ? "figures" : "board";
  const yaml_node *grids = yaml_find(map, name);
  if (!read_moves(map, instance, why))
    return false;
  if (!grids)
    return FAIL_AT(why, map, "%s needs '%s'", tb_problem_name(instance->problem), name);
  if (changes && !changes->add_pieces) {
    instance->reflect |= changes->reflects;
    instance->no_rotate &= !changes->rotates;
  }
  bool ok = has_figures ? read_figures(grids, instance->figures, why)
                        : read_board_and_pieces(map, changes, instance, why);
  return ok && (!changes || change_case(map, changes, instance, why)) &&
         (!has_letters(&instance->board) || place_letters(grids, instance, why));
}

void fill_open_board(tb_instance *instance) {
  tb_grid *board = &instance->board;
  if (!tb_problem_at(instance->problem)->has_figures && !board->cells)
    must_allocate(tb_grid_init(board, board->height, board->width, 1));
}
