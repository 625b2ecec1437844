/* Refutation by area: the sizes of the pieces must add up to that of the board, and of each region, less some
 * of its optional cells. */
#include "cover/geometry.h"
#include "cover/regions.h"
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

typedef struct {
  int32_t cells, optional;
} region_area;

static bool has_sum_for(const uint64_t *sums, region_area area) {
  for (int32_t sum = area.cells; sum >= TB_MAX(area.cells - area.optional, 0); sum--)
    if (sums[sum / 64] >> sum % 64 & 1)
      return true;
  return false;
}

/* The blank is the last kind, and no piece. */
static int32_t kinds_of_piece(const tb_cover *cover) {
  return cover->kind_count - (tb_blank_kind(cover) >= 0);
}

static int32_t count_optional_cells(const tb_cover *cover) {
  int32_t count = 0;
  for (int32_t cell = 0; tb_blank_kind(cover) >= 0 && cell < cover->cell_count; cell++)
    count += tb_is_optional(cover, cell);
  return count;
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
  for (int32_t kind = 0; kind < kinds_of_piece(cover); kind++) {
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
static bool spare_copies_miss(const tb_cover *cover, region_area rest) {
  int32_t area = rest.cells;
  if (!cover->has_copies && area >= (int64_t)cover->largest_size * cover->largest_size)
    return false;
  if (!can_afford_sums(cover, area))
    return false;
  uint64_t one_word = 0;
  uint64_t *sums = area < 64 ? &one_word : TB_NEW(cover->run, uint64_t, tb_words_for(area + 1));
  find_subset_sums(cover, true, area, sums);
  bool is_missed = !has_sum_for(sums, rest);
  if (sums != &one_word)
    tb_free(cover->run, sums);
  return is_missed;
}

bool tb_refute_by_area(const tb_cover *cover) {
  int32_t cells = cover->cell_count, optional = count_optional_cells(cover), step = 0;
  int64_t owed = tb_owed_cells(cover), supply = owed;
  for (int32_t kind = 0; kind < kinds_of_piece(cover); kind++) {
    const tb_kind *piece = &cover->kinds[kind];
    int32_t spare = piece->copies == TB_UNLIMITED ? cells : tb_optional_copies(cover, kind);
    supply += (int64_t)spare * piece->size;
    step = spare > 0 ? tb_gcd(step, piece->size) : step;
  }
  if (owed > cells)
    return tb_give_reason(
        cover, "the pieces that must be used have an area of %" PRId64 ", and the board has only %d cell%s",
        owed, cells, plural(cells));
  if (supply < cells - optional)
    return tb_give_reason(cover, "the pieces have an area of only %" PRId64 ", and the board has %d cell%s%s",
                          supply, cells - optional, plural(cells - optional),
                          optional ? " that must be covered" : "");
  int32_t rest = cells - (int32_t)owed;
  if (rest <= optional || step == 0 || cover->gap_kind >= 0)
    return false;
  if (owed == 0 && optional == 0 && rest % step != 0)
    return tb_give_reason(cover, "the board has %d cell%s, and the area of every piece is a multiple of %d",
                          cells, plural(cells), step);
  if (rest % step <= optional && !spare_copies_miss(cover, (region_area){rest, optional}))
    return false;
  if (optional > 0)
    return tb_give_reason(cover, "no choice of pieces has an area of %d to %d, as the board needs",
                          cells - optional, cells);
  return tb_give_reason(cover, "no choice of pieces has the area of the board, %d cell%s", cells,
                        plural(cells));
}

/* `sums` are worked out when they are first needed. */
static bool refute_region(const tb_cover *cover, uint64_t *sums, int32_t cell, region_area area) {
  if (sums[0] == 0)
    find_subset_sums(cover, false, cover->cell_count, sums);
  if (has_sum_for(sums, area))
    return false;
  if (area.optional > 0)
    return tb_give_reason(cover,
                          "the region round %s needs an area of %d to %d, which no choice of pieces has",
                          tb_name_cell(cover, cell).text, area.cells - area.optional, area.cells);
  return tb_give_reason(cover, "the region round %s has an area of %d, which no choice of pieces has",
                        tb_name_cell(cover, cell).text, area.cells);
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

/* On a grid, a flood is much quicker than a look at every placement. */
static bool refute_flooded_regions(const tb_cover *cover, uint64_t *sums, int32_t *queue) {
  uint8_t *open = tb_try_alloc(cover->run, (size_t)cover->end, sizeof *open);
  if (!open)
    return false;
  memcpy(open, cover->is_cell, (size_t)cover->end);
  bool is_refuted = false;
  for (int32_t cell = 0; cell < cover->end && !is_refuted; cell++) {
    if (!open[cell])
      continue;
    int32_t area = flood(cover, cell, open, queue);
    if (area == cover->cell_count)
      break;
    is_refuted = refute_region(cover, sums, cell, (region_area){.cells = area});
  }
  tb_free(cover->run, open);
  return is_refuted;
}

static bool refute_labelled_regions(const tb_cover *cover, uint64_t *sums, int32_t *labels) {
  int32_t count = tb_label_regions(cover, labels);
  region_area *areas = count > 1 ? tb_try_alloc(cover->run, (size_t)count, sizeof *areas) : NULL;
  if (!areas)
    return false;
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (labels[cell] != TB_NO_CELL) {
      areas[labels[cell]].cells++;
      areas[labels[cell]].optional += tb_blank_kind(cover) >= 0 && tb_is_optional(cover, cell);
    }
  bool is_refuted = false;
  for (int32_t cell = 0, region = 0; cell < cover->end && !is_refuted; cell++)
    if (labels[cell] == region)
      is_refuted = refute_region(cover, sums, cell, areas[region++]);
  tb_free(cover->run, areas);
  return is_refuted;
}

bool tb_refute_by_region_areas(const tb_cover *cover) {
  if (cover->gap_kind >= 0 || !can_afford_sums(cover, cover->cell_count))
    return false;
  const tb_layout *layout = cover->layout;
  if (layout &&
      (cover->cell_count == layout->board.height * layout->board.width || !tb_grid_pieces_connected(cover)))
    return false;
  tb_run *run = cover->run;
  uint64_t *sums = tb_try_alloc(run, (size_t)tb_words_for(cover->cell_count + 1), sizeof *sums);
  int32_t *by_cell = tb_try_alloc(run, (size_t)cover->end, sizeof *by_cell);
  bool is_refuted =
      sums && by_cell && (layout ? refute_flooded_regions : refute_labelled_regions)(cover, sums, by_cell);
  tb_free(run, sums);
  tb_free(run, by_cell);
  return is_refuted;
}
