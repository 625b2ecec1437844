#include "model/exact_cover.h"
#include "model/turns.h"

#include <internal/puzzle.h>
#include <stdlib.h>

bool tb_instance_add_piece(tb_instance *instance, const tb_grid *shape, int32_t copies) {
  tb_piece piece = {.copies = copies};
  if (!tb_grid_copy(shape, &piece.shape))
    return false;
  /* Asking for a power of two makes all but a few of these calls free. */
  size_t room = 1;
  while (room <= (size_t)instance->piece_count)
    room *= 2;
  tb_piece *pieces = realloc(instance->pieces, room * sizeof *pieces);
  if (!pieces) {
    tb_grid_free(&piece.shape);
    return false;
  }
  pieces[instance->piece_count++] = piece;
  instance->pieces = pieces;
  return true;
}

bool tb_instance_copy(const tb_instance *instance, tb_instance *copy) {
  *copy = (tb_instance){.problem = instance->problem,
                        .reflect = instance->reflect,
                        .no_rotate = instance->no_rotate,
                        .maximize_cells = instance->maximize_cells,
                        .switches = instance->switches,
                        .has_origin = instance->has_origin,
                        .origin = instance->origin,
                        .lattice = instance->lattice,
                        .wrap = instance->wrap};
  bool ok = tb_grid_copy(&instance->board, &copy->board) &&
            tb_grid_copy(&instance->optional, &copy->optional) &&
            tb_grid_copy(&instance->figures[0], &copy->figures[0]) &&
            tb_grid_copy(&instance->figures[1], &copy->figures[1]);
  if (ok && instance->exact_cover)
    ok = (copy->exact_cover = tb_exact_cover_copy(instance->exact_cover)) != NULL;
  if (ok && instance->piece_count > 0)
    ok = (copy->pieces = calloc(instance->piece_count, sizeof *copy->pieces)) != NULL;
  for (int32_t i = 0; ok && i < instance->piece_count; i++) {
    const tb_piece *piece = &instance->pieces[i];
    tb_piece *added = &copy->pieces[copy->piece_count++];
    *added = *piece;
    added->label = NULL;
    ok = tb_grid_copy(&piece->shape, &added->shape) && tb_piece_set_label(copy, i, piece->label);
  }
  for (size_t i = 0; ok && i < instance->placed_count; i++)
    ok = tb_instance_add_placed(copy, instance->placed[i]);
  if (!ok)
    tb_instance_free(copy);
  return ok;
}

void tb_instance_free(tb_instance *instance) {
  tb_grid_free(&instance->board);
  tb_grid_free(&instance->optional);
  tb_grid_free(&instance->figures[0]);
  tb_grid_free(&instance->figures[1]);
  for (int32_t i = 0; i < instance->piece_count; i++) {
    tb_grid_free(&instance->pieces[i].shape);
    free(instance->pieces[i].label);
  }
  free(instance->pieces);
  free(instance->placed);
  tb_exact_cover_free(instance->exact_cover);
  *instance = (tb_instance){0};
}

tb_form tb_instance_form(const tb_instance *instance) {
  if (instance->exact_cover)
    return TB_EXACT_COVER;
  return tb_problem_at(instance->problem)->has_figures ? TB_FIGURES : TB_PUZZLE;
}

const tb_lattice *tb_instance_lattice(const tb_instance *instance) {
  return tb_lattice_at(instance->lattice);
}

bool tb_instance_allows_turn(const tb_instance *instance, int32_t turn) {
  int32_t rotations = tb_instance_lattice(instance)->rotation_count;
  int32_t rotation = instance->reflect && turn >= rotations ? turn - rotations : turn;
  return rotation >= 0 && rotation < (instance->no_rotate ? 1 : rotations);
}

/* Where a cell of a turned piece lands, on a board that is no plain grid. */
static tb_cell laid_cell(const tb_instance *instance, tb_placement placement, const tb_grid *turned,
                         tb_cell cell) {
  const tb_grid *board = &instance->board;
  bool has_corner = placement.row >= 0 && placement.row < board->height && placement.col >= 0 &&
                    placement.col < board->width &&
                    placement.col % tb_instance_lattice(instance)->part_count == 0;
  if (!has_corner)
    return (tb_cell){-1, -1};
  tb_point corner = tb_grid_point(board, (tb_cell){placement.row, placement.col});
  int32_t index = tb_grid_index(board, instance->wrap, tb_point_plus(corner, tb_grid_point(turned, cell)));
  return index < 0 ? (tb_cell){-1, -1} : (tb_cell){index / board->width, index % board->width};
}

tb_cell *tb_placement_cells(const tb_instance *instance, tb_placement placement, int32_t *count) {
  *count = 0;
  if (instance->exact_cover)
    return calloc(1, sizeof(tb_cell));
  const tb_grid *shape = tb_problem_at(instance->problem)->has_figures
                             ? &instance->figures[placement.piece]
                             : &instance->pieces[placement.piece].shape;
  tb_grid turned;
  if (!tb_shape_turn(tb_instance_lattice(instance), shape, placement.turn, &turned))
    return NULL;
  tb_cell *cells = malloc(((size_t)tb_grid_count(&turned) + 1) * sizeof *cells);
  bool is_plain = tb_is_plain_grid(instance);
  for (int32_t row = 0; cells && row < turned.height; row++)
    for (int32_t col = 0; col < turned.width; col++)
      if (turned.cells[row * turned.width + col])
        cells[(*count)++] = is_plain ? (tb_cell){placement.row + row, placement.col + col}
                                     : laid_cell(instance, placement, &turned, (tb_cell){row, col});
  tb_grid_free(&turned);
  return cells;
}
