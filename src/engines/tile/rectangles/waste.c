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
static inline bool strips_waste_more(const rect_walk *walk, rect_axis axis, int32_t count, int32_t gaps) {
  const uint8_t *next = walk->by_side[axis], *end = next + walk->kind_count;
  rect_sums sums = RECT_EMPTY_SUM;
  int64_t supply = 0;
  for (const rect_strips *strips = walk->strips; strips < walk->strips + count; strips++) {
    for (; next < end && tb_rect_shortest_side(&walk->bag->kinds[*next], axis) <= strips->length; next++) {
      const rect_kind *kind = &walk->bag->kinds[*next];
      sums = tb_rect_add_copies(sums, kind, axis, walk->left[*next]);
      supply += (int64_t)walk->left[*next] * kind->area;
    }
    int32_t fillable = tb_rect_longest_sum(sums, strips->length) * strips->count;
    int32_t filled = (int32_t)TB_MIN(supply, fillable);
    supply -= filled;
    gaps -= strips->length * strips->count - filled;
    if (gaps < 0)
      return true;
  }
  return false;
}

bool tb_rect_wastes_too_much(const rect_walk *walk, const rect_skyline *skyline) {
  int32_t ceiling = walk->bag->sides[RECT_UP];
  return strips_waste_more(walk, RECT_ACROSS, list_rows(skyline, ceiling, walk->strips), skyline->gaps) ||
         strips_waste_more(walk, RECT_UP, list_columns(skyline, ceiling, walk->strips), skyline->gaps);
}
