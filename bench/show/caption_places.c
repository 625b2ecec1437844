/* A caption goes on the longest run of a piece's cells in a row. */
#include "show/panels.h"
#include "util/memory.h"

#include <stdlib.h>

/* The share of a cell's width that the marks leave. */
static const double ROOM_ON_A_BALL = 0.55, ROOM_IN_A_LAYER = 0.8;

/* Gives a part its number, from 1, in all the cells that hang together with the first in its layer. */
static void number_part(const picture *drawn, int32_t first, int32_t number, int32_t *parts,
                        int32_t *waiting) {
  int32_t count = 0;
  waiting[count++] = first;
  parts[first] = number;
  while (count > 0) {
    tb_point cell = picture_point(drawn, waiting[--count]);
    for (int side = 0; side < drawn->lattice->corner_count; side++) {
      int32_t other = picture_index(drawn, point_beside(drawn->lattice, cell, side));
      if (other >= 0 && !parts[other] && drawn->owners[other] == drawn->owners[first]) {
        parts[other] = number;
        waiting[count++] = other;
      }
    }
  }
}

static int32_t run_from(const picture *drawn, int32_t first) {
  int32_t length = 1, most = drawn->width - first % drawn->width;
  while (length < most && drawn->owners[first + length] == drawn->owners[first])
    length++;
  return length;
}

static caption_place place_on_run(const panel_cells *some, int32_t first, int32_t length) {
  const picture *drawn = some->drawn;
  if (drawn->layers > 1 && length % 2 == 0) /* between two cells it would meet their marks */
    length--;
  tb_spot left = centre_in_panel(some->page, picture_point(drawn, first));
  tb_spot right = centre_in_panel(some->page, picture_point(drawn, first + length - 1));
  caption_place place = {.owner = drawn->owners[first],
                         .centre = spot_times(spot_plus(left, right), 0.5),
                         .room = (double)length / drawn->lattice->part_count};
  if (has_balls(drawn->lattice))
    place.room *= ROOM_ON_A_BALL;
  else if (drawn->layers > 1)
    place.room *= ROOM_IN_A_LAYER;
  return place;
}

caption_place *find_caption_places(const panel_cells *some, size_t *count) {
  const picture *drawn = some->drawn;
  bool is_by_part = picture_splits_pieces(drawn) || has_balls(drawn->lattice);
  caption_place *places = NEW(caption_place, is_by_part ? some->count : drawn->owner_count);
  int32_t *parts = NEW(int32_t, is_by_part ? picture_size(drawn) : 0), *waiting = NEW(int32_t, some->count);
  int32_t part_count = 0;
  for (int32_t i = 0, length; i < some->count; i += length) {
    int32_t first = some->cells[i], owner = drawn->owners[first];
    length = owner < 0 ? 1 : run_from(drawn, first);
    if (owner < 0)
      continue;
    if (is_by_part && !parts[first])
      number_part(drawn, first, ++part_count, parts, waiting);
    caption_place here = place_on_run(some, first, length),
                  *best = &places[is_by_part ? parts[first] - 1 : owner];
    if (here.room > best->room)
      *best = here;
  }
  *count = 0;
  for (int32_t i = 0; i < (is_by_part ? part_count : drawn->owner_count); i++)
    if (places[i].room > 0)
      places[(*count)++] = places[i];
  free(parts);
  free(waiting);
  return places;
}
