/* What lies behind an instance's `extras`. */
#ifndef TB_MODEL_EXTRAS_H
#define TB_MODEL_EXTRAS_H

#include <tilebench/puzzle.h>

/* Zeroed, it says nothing. */
typedef struct {
  bool has_range, has_worth;
  int32_t least, worth;
  char *label;
} tb_piece_extras;

struct tb_extras {
  unsigned switches;
  bool has_origin;
  tb_cell origin;
  tb_piece_extras *pieces; /* there may be fewer or more than the instance has */
  int32_t piece_room;
  tb_placed *placed;
  size_t placed_count;
};

bool tb_extras_copy(const tb_instance *instance, tb_instance *copy);
void tb_extras_free(tb_extras *extras);

#endif
