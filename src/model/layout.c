#include "model/kinds.h"
#include "model/turns.h"
#include "runtime/context.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <internal/puzzle.h>
#include <tilebench/strategy.h>

/* Lists the allowed turns of a shape, each followed by `then`. All the cells lie in the block of grids[0]. */
static int32_t list_turns(tb_run *run, const tb_instance *instance, const tb_grid *shape, int32_t then,
                          bool dedupe, tb_grid grids[TB_TURNS], int32_t turns[TB_TURNS]) {
  tb_box box = tb_grid_box(shape);
  size_t size = (size_t)box.height * box.width;
  uint8_t *cells = TB_NEW(run, uint8_t, size * (instance->reflect ? 2 : 1) * (instance->no_rotate ? 1 : 4));
  int32_t count = 0;
  for (int32_t turn = 0; turn < TB_TURNS; turn++) {
    if (turn > 0 && !tb_instance_allows_turn(instance, turn))
      continue;
    tb_checkpoint(run, TB_WORK_COPY * size);
    tb_turn_into(shape, box, tb_turn_then(turn, then), cells + count * size, &grids[count]);
    turns[count] = turn;
    bool repeats = false;
    for (int32_t earlier = 0; dedupe && earlier < count; earlier++)
      repeats |= tb_grid_equal(&grids[earlier], &grids[count]);
    count += !repeats;
  }
  return count;
}

static tb_orientation orient(const tb_grid *turned, tb_cell *cells) {
  tb_orientation shape = {.height = turned->height, .width = turned->width, .cells = cells};
  while (!turned->cells[shape.anchor_col])
    shape.anchor_col++;
  for (int32_t row = 0; row < turned->height; row++)
    for (int32_t col = 0; col < turned->width; col++)
      if (turned->cells[row * turned->width + col])
        cells[shape.size++] = (tb_cell){row, col - shape.anchor_col};
  return shape;
}

static const tb_grid *shape_of(const tb_layout *layout, int32_t kind) {
  static const uint8_t ONE_CELL[] = {1};
  static const tb_grid GAP = {.height = 1, .width = 1, .cells = (uint8_t *)ONE_CELL};
  return kind == layout->gap_kind ? &GAP : &layout->instance->pieces[kind].shape;
}

static void list_orientations(tb_run *run, tb_layout *layout, bool dedupe) {
  const tb_instance *instance = layout->instance;
  size_t most_turns = instance->reflect ? 8 : 4, all_cells = 0;
  for (int32_t piece = 0; piece < layout->kind_count; piece++)
    if (layout->kinds[piece].size <= layout->free_cells)
      all_cells += layout->kinds[piece].size;
  tb_orientation *listed = TB_NEW(run, tb_orientation, most_turns * layout->kind_count);
  tb_cell *cells = TB_NEW(run, tb_cell, most_turns * all_cells);
  layout->orientations = listed;
  for (int32_t piece = 0; piece < layout->kind_count; piece++) {
    if (layout->kinds[piece].copies == 0 || layout->kinds[piece].size > layout->free_cells)
      continue;
    tb_grid grids[TB_TURNS];
    int32_t turns[TB_TURNS];
    int32_t count = list_turns(run, instance, shape_of(layout, piece), layout->turn, dedupe, grids, turns);
    for (int32_t i = 0; i < count; i++) {
      if (grids[i].height > layout->board.height || grids[i].width > layout->board.width)
        continue;
      tb_orientation *shape = &listed[layout->orientation_count++];
      *shape = orient(&grids[i], cells);
      shape->piece = piece;
      shape->turn = turns[i];
      cells += shape->size;
    }
    tb_free(run, grids[0].cells);
  }
}

const tb_layout *tb_layout_new(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  if (!tb_is_plain_grid(instance))
    tb_refuse_and_escape(run, "tb_layout_new takes only a plain square grid; tb_cover_new takes any board");
  tb_layout *layout = TB_NEW(run, tb_layout, 1);
  tb_box box = tb_grid_box(&instance->board);
  layout->instance = instance;
  layout->turn = turn == TB_UPRIGHT ? box.width > box.height : turn;
  layout->origin = (tb_cell){box.top, box.left};
  tb_turn_into(&instance->board, box, layout->turn, TB_NEW(run, uint8_t, box.height * box.width),
               &layout->board);
  layout->free_cells = tb_grid_count(&layout->board);
  tb_kind_list kinds = tb_list_kinds(run, instance, layout->free_cells);
  layout->kinds = kinds.kinds;
  layout->kind_count = kinds.count;
  layout->has_copies = kinds.has_copies;
  layout->optional_copies = kinds.optional_copies;
  layout->gap_kind = kinds.gap_kind;
  list_orientations(run, layout, dedupe);
  return layout;
}

bool tb_layout_fits(const tb_layout *layout, int32_t orientation, int32_t row, int32_t col) {
  const tb_orientation *shape = &layout->orientations[orientation];
  const tb_grid *board = &layout->board;
  int32_t left = col - shape->anchor_col;
  if (row < 0 || row + shape->height > board->height || left < 0 || left + shape->width > board->width)
    return false;
  for (int32_t i = 0; i < shape->size; i++)
    if (!board->cells[(row + shape->cells[i].row) * board->width + col + shape->cells[i].col])
      return false;
  return true;
}

tb_cell tb_layout_cell(const tb_layout *layout, tb_cell cell) {
  tb_cell back = tb_turn_cell(cell, layout->board.height, layout->board.width, tb_turn_inverse(layout->turn));
  return (tb_cell){back.row + layout->origin.row, back.col + layout->origin.col};
}

tb_placement tb_layout_place(const tb_layout *layout, int32_t orientation, int32_t row, int32_t col) {
  const tb_orientation *shape = &layout->orientations[orientation];
  int32_t left = col - shape->anchor_col;
  tb_cell a = tb_layout_cell(layout, (tb_cell){row, left});
  tb_cell b = tb_layout_cell(layout, (tb_cell){row + shape->height - 1, left + shape->width - 1});
  return (tb_placement){shape->piece, shape->turn, TB_MIN(a.row, b.row), TB_MIN(a.col, b.col)};
}

const tb_pair *tb_pair_new(tb_run *run, const tb_instance *instance, bool dedupe) {
  tb_pair *pair = TB_NEW(run, tb_pair, 1);
  tb_box box = tb_grid_box(&instance->figures[0]);
  tb_turn_into(&instance->figures[0], box, 0, TB_NEW(run, uint8_t, box.height * box.width), &pair->fixed);
  pair->turn_count = list_turns(run, instance, &instance->figures[1], 0, dedupe, pair->moving, pair->turns);
  return pair;
}
