#include "ladder/array_walk.h"

#include "cover/grid.h"
#include "runtime/work.h"

#include <string.h>

tb_array_walk tb_array_walk_new(tb_run *run, const tb_instance *instance, const tb_options *options) {
  const tb_cover *cover = tb_ladder_cover(run, instance, options);
  tb_grid_drop_board(cover);
  tb_array_walk walk = {.cover = *cover,
                        .open = TB_NEW(run, uint8_t, cover->room),
                        .stock = tb_stock_new(cover),
                        .path = TB_NEW(run, tb_move, tb_most_pieces(cover))};
  memcpy(walk.open, cover->is_cell, (size_t)cover->room);
  walk.first_open = tb_array_next_open(&walk, -1);

  /* At worst a node tests and lays every stencil, and scans the whole board. */
  tb_set_node_cost(run, TB_WORK_COPY * (uint64_t)cover->most_stencils *
                                (uint64_t)(cover->largest_size + cover->side_item_count) +
                            (uint64_t)cover->end);
  return walk;
}
