/* Bounds by colouring. Colour a board so that a piece covers some cells of every colour, wherever it lies: a
 * bar of length k does, if the diagonals take k colours in turn. Then the rarest colour limits the pieces.
 *
 * These are prices on the cells of one colour. The relaxation would come near them only slowly. */
#include "cover/geometry.h"
#include "engines/pack/engines.h"

#include <string.h>

/* The least count. It leaves them all at 0. */
static int32_t take_rarest(int32_t *counts, int32_t colours) {
  int32_t least = INT32_MAX;
  for (int32_t colour = 0; colour < colours; colour++)
    least = TB_MIN(least, counts[colour]);
  memset(counts, 0, (size_t)colours * sizeof *counts);
  return least;
}

/* Moving a piece only swaps its colours, so one place tells the fewest cells that it has of any. */
static void bound_by(pack_board *board, pack_part *part, tb_colouring colouring, int32_t *counts) {
  const tb_cover *cover = board->cover;
  if (!tb_colouring_holds(cover, colouring))
    return;
  int64_t worth = 0, cells = 1; /* the most that a cell of one colour can bring, as a fraction */
  for (int32_t s = 0; s < tb_shape_count(cover); s++) {
    tb_shape shape = tb_shape_at(cover, s);
    for (int32_t i = 0; i < shape.size; i++)
      counts[tb_colour_of(colouring, tb_shape_step(&shape, i))]++;
    int32_t fewest = take_rarest(counts, colouring.colours);
    tb_pack_spend(board, WORK_COLOUR_CELL * (uint64_t)shape.size);
    if (fewest == 0)
      return;
    if (cover->kinds[shape.kind].worth * cells > worth * fewest) {
      worth = cover->kinds[shape.kind].worth;
      cells = fewest;
    }
  }
  for (int32_t i = 0; i < part->count; i++)
    counts[tb_colour_of(colouring, tb_cell_point(cover, part->cells[i]))]++;
  int64_t bound = take_rarest(counts, colouring.colours) * worth / cells;
  tb_pack_tighten(board, part, bound - bound % board->worth_gcd, PACK_BY_PRICES);
  tb_pack_spend(board, WORK_COLOUR_CELL * (uint64_t)part->count);
}

/* A colouring beats the area only if the densest kind has as many cells of each colour. */
void tb_pack_bound_by_colourings(pack_board *board, pack_part *part) {
  const tb_cover *cover = board->cover;
  if (!tb_puzzle_of(cover) || board->kind_count == 0)
    return;
  int32_t size = board->kinds[0].size;
  int32_t *counts = tb_pack_alloc(board, (size_t)size, sizeof *counts);
  for (int32_t period = 2; period <= size; period++) {
    if (size % period != 0)
      continue;
    for (int32_t direction = 0; direction < tb_direction_count(cover); direction++)
      bound_by(board, part, tb_stripes(direction, period), counts);
    tb_colouring blocks = tb_blocks(cover, period);
    if (size % blocks.colours == 0)
      bound_by(board, part, blocks, counts);
  }
  tb_free(board->run, counts);
}
