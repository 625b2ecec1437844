/* The open cells are cut into strips one cell thick, all along one axis. A strip holds only slices of pieces
 * that are no longer than it is, and they fill it only as far as their lengths add up. */
#include "engines/tile/rectangles/waste.h"

#include "engines/tile/rectangles/sums.h"

static inline void add_strips(rect_strips *sorted, int32_t *count, rect_strips added) {
  int32_t at = (*count)++;
  for (; at > 0 && sorted[at - 1].length > added.length; at--)
    sorted[at] = sorted[at - 1];
  sorted[at] = added;
}

/* Both list the strips with the shortest first, and return how many lengths there are. */

static int32_t list_columns(const rect_skyline *skyline, int32_t ceiling, rect_strips *strips) {
  int32_t count = 0;
  for (const rect_ledge *ledge = skyline->ledges; ledge < skyline->ledges + skyline->count; ledge++)
    if (ledge->level < ceiling)
      add_strips(strips, &count, (rect_strips){.length = ceiling - ledge->level, .count = ledge->width});
  return count;
}

/* The rows that start just above a ledge run on to a higher one on each side. Of ledges at one level between
 * the same two walls, the first stands for all. */
static int32_t list_rows(const rect_skyline *skyline, int32_t ceiling, rect_strips *strips) {
  const rect_ledge *ledges = skyline->ledges;
  int32_t count = 0;
  for (int32_t at = skyline->count - 1; at >= 0; at--) {
    int32_t level = ledges[at].level, length = ledges[at].width, left = at - 1, right = at + 1;
    for (; left >= 0 && ledges[left].level < level; left--)
      length += ledges[left].width;
    for (; right < skyline->count && ledges[right].level <= level; right++)
      length += ledges[right].width;
    int32_t left_top = left >= 0 ? ledges[left].level : ceiling;
    int32_t top = TB_MIN(left_top, right < skyline->count ? ledges[right].level : ceiling);
    if (top > level)
      add_strips(strips, &count, (rect_strips){.length = length, .count = top - level});
  }
  return count;
}

/* The shortest strips choose first, since what fits in them fits in all the others. */
TB_KERNEL bool sums_waste_more(const rect_walk *walk, rect_axis axis, int32_t count, int32_t gaps,
                               bool is_short) {
  const rect_slices *next = walk->slices[axis], *end = next + walk->kind_count;
  rect_sums sums = RECT_EMPTY_SUM;
  int64_t supply = 0;
  for (const rect_strips *strips = walk->strips; strips < walk->strips + count; strips++) {
    for (; next < end && next->shorter <= strips->length; next++) {
      int32_t copies = walk->left[next->kind];
      sums = tb_rect_add_copies(sums, next->shorter, next->longer, copies, is_short);
      supply += (int64_t)copies * next->area;
    }
    int32_t fillable = tb_rect_longest_sum(sums, strips->length, is_short) * strips->count;
    int32_t filled = (int32_t)TB_MIN(supply, fillable);
    supply -= filled;
    gaps -= strips->length * strips->count - filled;
    if (gaps < 0)
      return true;
  }
  return false;
}

/* What is left over of a strip, in whole units, must be made up by gaps and by what is left over of its
 * slices. */
static bool remnants_waste_more(const rect_walk *walk, rect_axis axis, int32_t count, int32_t gaps) {
  const rect_slices *slices = walk->slices[axis];
  int64_t supply = gaps;
  for (int32_t i = 0; i < walk->kind_count; i++)
    supply += (int64_t)walk->left[slices[i].kind] * slices[i].remnant;
  for (const rect_strips *strips = walk->strips; strips < walk->strips + count; strips++)
    supply -= strips->length % walk->bag->units[axis] * strips->count;
  return supply < 0;
}

TB_KERNEL bool wastes_more(const rect_walk *walk, rect_axis axis, int32_t count, int32_t gaps) {
  if (walk->bag->units[axis] > 1 && remnants_waste_more(walk, axis, count, gaps))
    return true;
  if (walk->is_short)
    return sums_waste_more(walk, axis, count, gaps, true);
  return sums_waste_more(walk, axis, count, gaps, false);
}

/* The rows of a falling skyline are in order as they come, and so are its columns. */
static int32_t list_falling_rows(const rect_skyline *skyline, int32_t ceiling, rect_strips *strips) {
  int32_t count = 0, length = 0;
  for (int32_t at = skyline->count - 1; at >= 0; at--) {
    length += skyline->ledges[at].width;
    int32_t top = at > 0 ? skyline->ledges[at - 1].level : ceiling;
    strips[count++] = (rect_strips){.length = length, .count = top - skyline->ledges[at].level};
  }
  return count;
}

bool tb_rect_wastes_too_much(const rect_walk *walk, const rect_skyline *skyline) {
  int32_t ceiling = walk->bag->sides[RECT_UP];
  int32_t rows = (walk->rules->sorts_columns ? list_falling_rows : list_rows)(skyline, ceiling, walk->strips);
  return wastes_more(walk, RECT_ACROSS, rows, skyline->gaps) ||
         wastes_more(walk, RECT_UP, list_columns(skyline, ceiling, walk->strips), skyline->gaps);
}
