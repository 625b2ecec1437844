#include "cover/grid.h"

#include "cover/kind_images.h"
#include "cover/regions.h"
#include "model/turns.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <string.h>

enum { WORK_A_PIECE_CELL = 8 }; /* to measure it; this only sets how often the clock is read */

static tb_placement placement(const tb_cover *cover, tb_move move) {
  tb_cell anchor = tb_cell_coordinates(cover, move.anchor);
  return tb_layout_place(cover->layout, move.stencil, anchor.row, anchor.col);
}

static tb_position position(const tb_cover *cover, int32_t axis, int32_t cell) {
  return tb_grid_position(axis, tb_cell_coordinates(cover, cell));
}

static int32_t image(const tb_cover *cover, int32_t turn, int32_t cell) {
  const tb_grid *board = &cover->layout->board;
  tb_cell turned = tb_turn_cell(tb_cell_coordinates(cover, cell), board->height, board->width, turn);
  return tb_cell_at(cover, turned.row, turned.col);
}

static bool keeps_the_board(const tb_cover *cover, int32_t turn) {
  tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)cover->end);
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell] && image(cover, turn, cell) == TB_NO_CELL)
      return false;
  return true;
}

static void find_symmetries(tb_group *group, unsigned only) {
  const tb_layout *layout = group->cover->layout;
  tb_find_turns(group, only, layout->instance, layout->turn, keeps_the_board);
}

static const tb_builder GRID = {.placement = placement,
                                .axis_count = TB_GRID_AXES,
                                .slanted_axes = TB_GRID_AXES - TB_ALONG_DIAGONALS,
                                .position = position,
                                .find_symmetries = find_symmetries,
                                .image = image};

/* The margin to the right of one row is the margin to the left of the next. */
static void number_cells(tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  const tb_grid *board = &layout->board;
  int32_t tallest = 1, widest = 1;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    tallest = TB_MAX(tallest, layout->orientations[i].height);
    widest = TB_MAX(widest, layout->orientations[i].width);
  }
  cover->stride = board->width + widest - 1;
  cover->end = board->height * cover->stride;
  cover->room = cover->end + (tallest - 1) * cover->stride;
  uint8_t *is_cell = TB_NEW(cover->run, uint8_t, cover->room);
  for (int32_t row = 0; row < board->height; row++)
    memcpy(is_cell + row * cover->stride, board->cells + row * board->width, board->width);
  cover->is_cell = is_cell;
}

static void cut_stencils(tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  size_t all_cells = 0;
  for (int32_t i = 0; i < layout->orientation_count; i++)
    all_cells += layout->orientations[i].size;
  tb_stencil *stencils = TB_NEW(cover->run, tb_stencil, layout->orientation_count);
  int32_t *offsets = TB_NEW(cover->run, int32_t, all_cells);
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    const tb_orientation *shape = &layout->orientations[i];
    stencils[i] = (tb_stencil){.offsets = offsets,
                               .size = shape->size,
                               .kind = shape->piece,
                               .worth = layout->kinds[shape->piece].worth};
    for (int32_t k = 0; k < shape->size; k++)
      *offsets++ = tb_cell_number(cover, shape->cells[k]);
  }
  cover->stencils = stencils;
  cover->stencil_count = layout->orientation_count;
  tb_measure_stencils(cover);
}

const tb_cover *tb_grid_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  const tb_layout *layout = tb_layout_new(run, instance, turn, dedupe);
  tb_cover *cover = TB_NEW(run, tb_cover, 1);
  *cover = (tb_cover){.run = run,
                      .cell_count = layout->free_cells,
                      .kinds = layout->kinds,
                      .kind_count = layout->kind_count,
                      .has_copies = layout->has_copies,
                      .optional_copies = layout->optional_copies,
                      .gap_kind = layout->gap_kind,
                      .builder = &GRID,
                      .layout = layout};
  number_cells(cover);
  cut_stencils(cover);
  return cover;
}

tb_stencil_reach tb_grid_reach(const tb_cover *cover, int32_t axis, int32_t stencil) {
  const tb_orientation *shape = &cover->layout->orientations[stencil];
  tb_position first = {0, 0}, last = {0, 0};
  int32_t first_offset = 0;
  for (int32_t i = 1; i < shape->size; i++) {
    tb_position at = tb_grid_position(axis, shape->cells[i]);
    if (tb_comes_before(at, first)) {
      first = at;
      first_offset = cover->stencils[stencil].offsets[i];
    }
    if (tb_comes_before(last, at))
      last = at;
  }
  tb_checkpoint(cover->run, WORK_A_PIECE_CELL * (uint64_t)shape->size);
  return (tb_stencil_reach){first_offset, {last.line - first.line, last.place - first.place}};
}

/* Merges the trees of two cells in a union-find forest. Returns whether they were apart. */
static bool unite(int32_t *parents, int32_t a, int32_t b) {
  int32_t root = tb_find_root(parents, a), other = tb_find_root(parents, b);
  parents[other] = root;
  return root != other;
}

/* The offsets rise, so the cell above each one is found by a second index that only moves on. */
static bool is_connected(const tb_cover *cover, const tb_stencil *stencil, int32_t *parents) {
  const int32_t *offsets = stencil->offsets;
  int32_t components = stencil->size, above = 0;
  parents[0] = 0;
  for (int32_t i = 1; i < stencil->size; i++) {
    parents[i] = i;
    if (offsets[i - 1] == offsets[i] - 1)
      components -= unite(parents, i - 1, i);
    while (offsets[above] < offsets[i] - cover->stride)
      above++;
    if (offsets[above] == offsets[i] - cover->stride)
      components -= unite(parents, above, i);
  }
  tb_checkpoint(cover->run, WORK_A_PIECE_CELL * (uint64_t)stencil->size);
  return components == 1;
}

bool tb_grid_pieces_connected(const tb_cover *cover) {
  int32_t *parents = TB_NEW(cover->run, int32_t, cover->largest_size);
  bool connected = true;
  for (int32_t i = 0; connected && i < cover->stencil_count; i++) {
    bool is_new_kind = i == 0 || cover->stencils[i].kind != cover->stencils[i - 1].kind;
    connected = !is_new_kind || is_connected(cover, &cover->stencils[i], parents);
  }
  tb_free(cover->run, parents);
  return connected;
}

void tb_grid_drop_board(const tb_cover *cover) {
  if (!cover->layout)
    return;
  tb_grid *board = (tb_grid *)&cover->layout->board;
  tb_free(cover->run, board->cells);
  board->cells = NULL;
}
