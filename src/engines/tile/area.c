/* Refutation by area: the sizes of the pieces must add up to that of the board, and of each region. */
#include "cover/grid.h"
#include "engines/tile/reason.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "runtime/work.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SUM_WORK = 1 << 20 }; /* words times kinds: beyond it, subset sums are not tried */

static const char *plural(int64_t count) {
  return count == 1 ? "" : "s";
}

static bool has_bit(const uint64_t *set, int32_t bit) {
  return set[bit / 64] >> bit % 64 & 1;
}

/* From the top down, so that each word is read before it changes. */
static void add_to_each_sum(uint64_t *sums, int32_t words, int32_t term) {
  int32_t whole = term / 64, bits = term % 64;
  for (int32_t w = words - 1; w >= whole; w--) {
    uint64_t carried = w > whole ? sums[w - whole - 1] >> 1 >> (63 - bits) : 0;
    sums[w] |= sums[w - whole] << bits | carried;
  }
}

/* Marks the areas up to `most` that some of the spare copies add up to, or some of all the copies. Batches of
 * 1, 2, 4 and so on give every number of copies. */
static void find_subset_sums(const tb_cover *cover, bool spare_only, int32_t most, uint64_t *sums) {
  int32_t words = tb_words_for(most + 1);
  sums[0] = 1;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    int32_t size = TB_MAX(cover->kinds[kind].size, 1);
    int32_t copies = tb_spare_copies(cover, kind) + (spare_only ? 0 : tb_least_copies(cover, kind));
    copies = TB_MIN(copies, most / size);
    for (int32_t batch = 1; copies > 0; batch *= 2) {
      add_to_each_sum(sums, words, TB_MIN(batch, copies) * size);
      copies -= batch;
      tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)words);
    }
  }
}

static bool can_afford_sums(const tb_cover *cover, int32_t most) {
  return (int64_t)tb_words_for(most + 1) * cover->kind_count <= MOST_SUM_WORK;
}

/* Unlimited sizes miss no multiple of their common divisor past the square of the largest (Schur's bound). */
static bool spare_copies_miss(const tb_cover *cover, int32_t area) {
  if (!cover->has_copies && area >= (int64_t)cover->largest_size * cover->largest_size)
    return false;
  if (!can_afford_sums(cover, area))
    return false;
  uint64_t one_word = 0;
  uint64_t *sums = area < 64 ? &one_word : TB_NEW(cover->run, uint64_t, tb_words_for(area + 1));
  find_subset_sums(cover, true, area, sums);
  bool is_missed = !has_bit(sums, area);
  if (sums != &one_word)
    tb_free(cover->run, sums);
  return is_missed;
}

bool tb_refute_by_area(const tb_cover *cover) {
  int32_t cells = cover->cell_count, step = 0;
  int64_t owed = tb_owed_cells(cover), supply = owed;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    const tb_kind *piece = &cover->kinds[kind];
    int32_t spare = piece->copies == TB_UNLIMITED ? cells : tb_optional_copies(cover, kind);
    supply += (int64_t)spare * piece->size;
    step = spare > 0 ? tb_gcd(step, piece->size) : step;
  }
  if (owed > cells)
    return tb_give_reason(
        cover, "the pieces that must be used have an area of %" PRId64 ", and the board has only %d cell%s",
        owed, cells, plural(cells));
  if (supply < cells)
    return tb_give_reason(cover, "the pieces have an area of only %" PRId64 ", and the board has %d cell%s",
                          supply, cells, plural(cells));
  int32_t rest = cells - (int32_t)owed;
  if (rest == 0 || step == 0 || cover->gap_kind >= 0)
    return false;
  if (owed == 0 && rest % step != 0)
    return tb_give_reason(cover, "the board has %d cell%s, and the area of every piece is a multiple of %d",
                          cells, plural(cells), step);
  if (rest % step != 0 || spare_copies_miss(cover, rest))
    return tb_give_reason(cover, "no choice of pieces has the area of the board, %d cell%s", cells,
                          plural(cells));
  return false;
}

/* Takes the cells that edges join to `start` out of `open`, and returns how many they are. */
static int32_t flood(const tb_cover *cover, int32_t start, uint8_t *open, int32_t *queue) {
  int32_t count = 0;
  queue[count++] = start;
  open[start] = false;
  for (int32_t i = 0; i < count; i++) {
    int32_t neighbours[TB_MOST_NEIGHBOURS];
    for (int32_t k = tb_cell_neighbours(cover, queue[i], neighbours) - 1; k >= 0; k--)
      if (open[neighbours[k]]) {
        open[neighbours[k]] = false;
        queue[count++] = neighbours[k];
      }
    tb_checkpoint(cover->run, TB_WORK_CALL);
  }
  return count;
}

static bool refute_some_region(const tb_cover *cover, uint64_t *sums, int32_t *queue, uint8_t *open) {
  memcpy(open, cover->is_cell, (size_t)cover->end);
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (!open[cell])
      continue;
    int32_t area = flood(cover, cell, open, queue);
    if (area == cover->cell_count)
      return false;
    if (sums[0] == 0)
      find_subset_sums(cover, false, cover->cell_count, sums);
    if (!has_bit(sums, area))
      return tb_give_reason(cover, "the region round %s has an area of %d, which no choice of pieces has",
                            tb_name_cell(cover, cell).text, area);
  }
  return false;
}

bool tb_refute_by_region_areas(const tb_cover *cover) {
  if (!cover->layout || cover->gap_kind >= 0 || !can_afford_sums(cover, cover->cell_count))
    return false;
  bool is_rectangle = cover->cell_count == cover->layout->board.height * cover->layout->board.width;
  if (is_rectangle || !tb_grid_pieces_connected(cover))
    return false;
  tb_run *run = cover->run;
  uint64_t *sums = tb_try_alloc(run, (size_t)tb_words_for(cover->cell_count + 1), sizeof *sums);
  int32_t *queue = tb_try_alloc(run, (size_t)cover->cell_count, sizeof *queue);
  uint8_t *open = tb_try_alloc(run, (size_t)cover->end, sizeof *open);
  bool is_refuted = sums && queue && open && refute_some_region(cover, sums, queue, open);
  tb_free(run, sums);
  tb_free(run, queue);
  tb_free(run, open);
  return is_refuted;
}
