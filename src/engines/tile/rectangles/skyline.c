#include "engines/tile/rectangles/skyline.h"

#include "runtime/numbers.h"

static inline rect_valley valley_at(const rect_skyline *skyline, int32_t at, int32_t x, int32_t ceiling) {
  rect_ledge ledge = skyline->ledges[at];
  int32_t left = at > 0 ? skyline->ledges[at - 1].level : ceiling;
  int32_t right = at + 1 < skyline->count ? skyline->ledges[at + 1].level : ceiling;
  return (rect_valley){.ledge = at,
                       .x = x,
                       .width = ledge.width,
                       .floor = ledge.level,
                       .left_wall = left - ledge.level,
                       .lower_wall = TB_MIN(left, right) - ledge.level};
}

rect_valley tb_rect_narrowest_valley(const rect_skyline *skyline, int32_t ceiling) {
  rect_valley best = {.width = INT32_MAX};
  for (int32_t at = 0, x = 0; at < skyline->count; x += skyline->ledges[at++].width) {
    rect_valley valley = valley_at(skyline, at, x, ceiling);
    if (valley.lower_wall > 0 && valley.width < best.width)
      best = valley;
  }
  return best;
}

rect_valley tb_rect_last_valley(const rect_skyline *skyline, int32_t ceiling) {
  int32_t x = 0;
  for (int32_t at = 0; at < skyline->count - 1; at++)
    x += skyline->ledges[at].width;
  return valley_at(skyline, skyline->count - 1, x, ceiling);
}

static inline void append(rect_skyline *skyline, int32_t width, int32_t level) {
  if (skyline->count > 0 && skyline->ledges[skyline->count - 1].level == level)
    skyline->ledges[skyline->count - 1].width += width;
  else if (width > 0)
    skyline->ledges[skyline->count++] = (rect_ledge){width, level};
}

static inline void append_ledges(rect_skyline *to, const rect_skyline *from, int32_t first, int32_t end) {
  for (int32_t at = first; at < end; at++)
    append(to, from->ledges[at].width, from->ledges[at].level);
}

/* The next skyline, with the first `count` ledges as they are. */
static inline rect_skyline start_next(const rect_skyline *from, int32_t count) {
  rect_skyline next = {.ledges = from->ledges + from->count, .gaps = from->gaps};
  append_ledges(&next, from, 0, count);
  return next;
}

static inline void append_gaps(rect_skyline *skyline, int32_t width, int32_t floor, int32_t depth) {
  append(skyline, width, floor + depth);
  skyline->gaps -= width * depth;
}

rect_skyline tb_rect_flood(const rect_skyline *from, const rect_valley *valley) {
  rect_skyline next = start_next(from, valley->ledge);
  append_gaps(&next, valley->width, valley->floor, valley->lower_wall);
  append_ledges(&next, from, valley->ledge + 1, from->count);
  return next;
}

rect_skyline tb_rect_lay(const rect_skyline *from, const rect_valley *valley, int32_t offset, int32_t width,
                         int32_t height) {
  rect_skyline next = start_next(from, valley->ledge);
  append_gaps(&next, offset, valley->floor, TB_MIN(valley->left_wall, height));
  append(&next, width, valley->floor + height);
  append(&next, valley->width - offset - width, valley->floor);
  append_ledges(&next, from, valley->ledge + 1, from->count);
  return next;
}

rect_skyline tb_rect_lay_and_sort(const rect_skyline *from, int32_t width, int32_t height) {
  rect_ledge last = from->ledges[from->count - 1];
  int32_t higher = 0;
  while (from->ledges[higher].level > last.level + height)
    higher++;
  rect_skyline next = start_next(from, higher);
  append(&next, width, last.level + height);
  append_ledges(&next, from, higher, from->count - 1);
  append(&next, last.width - width, last.level);
  return next;
}
