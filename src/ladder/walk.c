#include "ladder/walk.h"

#include "cover/geometry.h"
#include "ladder/orders.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

#include <internal/options.h>
#include <tilebench/rule.h>

static tb_walk start_walk(const tb_cover *cover, bool is_lean) {
  tb_run *run = cover->run;
  tb_moves moves = tb_moves_new(cover);
  bool may_leave_empty = !tb_problem_of(run)->is_exact_cover;
  int32_t most_branches = may_leave_empty && !is_lean ? cover->cell_count : tb_most_moves(cover);
  uint64_t *open = tb_set_new(run, moves.space.words, cover->cell_count);
  return (tb_walk){.run = run,
                   .moves = moves,
                   .may_leave_empty = may_leave_empty,
                   .observed = tb_context_of(run)->request->observer != NULL,
                   .is_lean = is_lean,
                   .most_levels = most_branches,
                   .only_word = open[0],
                   .open = open,
                   .open_count = cover->cell_count,
                   .first_open = cover->cell_count > 0 ? 0 : TB_NO_CELL,
                   .stock = tb_stock_new(cover),
                   .path = TB_NEW(run, tb_branch, most_branches)};
}

static bool steps_anywhere(tb_run *run, const tb_options *options) {
  for (int32_t i = 0; i < options->rule_count; i++)
    if (options->rules[i]->propagate && tb_rule_applies(options->rules[i], tb_problem_of(run)->problem))
      return true;
  const tb_branching *order = tb_branching_of(options);
  return order && (order->cell || order->item);
}

tb_walk tb_walk_new(tb_run *run, const tb_instance *instance, const tb_options *options) {
  tb_walk walk = start_walk(tb_ladder_cover(run, instance, options), false);
  walk.steps_anywhere = steps_anywhere(run, options);
  if (walk.observed)
    walk.shown_path = TB_NEW(run, tb_placement, walk.open_count);
  return walk;
}

static const uint64_t *find_anchors(tb_run *run, const tb_moves *moves) {
  uint64_t *anchors = tb_set_new(run, moves->space.words, 0);
  for (int32_t cell = 0; cell < moves->space.cell_count; cell++)
    if (moves->first[cell] < moves->first[cell + 1])
      tb_cell_toggle(anchors, cell);
  return anchors;
}

tb_walk tb_lean_walk_new(tb_run *run, const tb_instance *instance, const tb_options *options) {
  tb_walk walk = start_walk(tb_ladder_cover(run, instance, options), true);
  tb_grid_drop_board(walk.moves.cover);
  if (walk.may_leave_empty)
    walk.anchors = find_anchors(run, &walk.moves);
  tb_set_node_cost(run, walk.moves.work_per_cell + (uint64_t)walk.moves.space.words);
  return walk;
}

static tb_move move_on_path(const void *path, int32_t step) {
  const tb_walk *walk = path;
  tb_branch branch = walk->path[step];
  if (branch.choice == branch.end)
    return (tb_move){.stencil = -1};
  return tb_move_on_cover(&walk->moves, branch.choice);
}

void tb_walk_report_path(tb_walk walk) {
  tb_report_path(walk.moves.cover, move_on_path, &walk, walk.depth);
}

static tb_placement shown_step(const tb_walk *walk, int32_t step) {
  tb_move move = move_on_path(walk, step);
  const tb_cover *cover = walk->moves.cover;
  if (move.stencil >= 0 && cover->stencils[move.stencil].kind != cover->gap_kind)
    return tb_move_placement(cover, move);
  tb_cell cell = {0, 0};
  if (tb_puzzle_of(cover))
    cell = tb_cell_on_board(cover, walk->moves.on_cover[walk->path[step].cell]);
  return (tb_placement){.piece = -1, .row = cell.row, .col = cell.col};
}

/* The steps before the node's own were shown with its ancestors. */
static void describe(const tb_walk *walk, tb_node *node) {
  node->depth = tb_walk_level(walk);
  node->steps = walk->shown_path;
  node->step_count = walk->depth;
  if (walk->guide)
    tb_guide_describe(walk->guide, node);
  int32_t chosen = walk->depth - node->forced - 1;
  for (int32_t step = TB_MAX(chosen, 0); step < walk->depth; step++)
    walk->shown_path[step] = shown_step(walk, step);
  if (node->depth > 0 && node->step.piece != TB_NONE_OF_THESE)
    node->step = walk->shown_path[chosen];
}

void tb_walk_observe(tb_walk walk, tb_node node) {
  describe(&walk, &node);
  node.value = walk.worth;
  tb_observe(walk.run, &node);
}

void tb_walk_observe_skip(tb_walk walk, tb_branch branch, tb_node node) {
  describe(&walk, &node);
  walk.path[walk.depth] = branch;
  node.step = walk.shown_path[node.step_count++] = shown_step(&walk, walk.depth);
  node.depth++;
  node.forced = node.removed = 0;
  tb_observe(walk.run, &node);
}
