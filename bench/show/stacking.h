/* A board in space: which way is up, and where its cells lie in each layer. A cell is about 1 wide. */
#ifndef BENCH_SHOW_STACKING_H
#define BENCH_SHOW_STACKING_H

#include "show/picture.h"

typedef struct {
  const tb_lattice *lattice;
  tb_point up;          /* a point's product with this is its height */
  int32_t bottom, rise; /* the height of the lowest layer, and from one to the next */
  int32_t layer_count;
  double layer_height;
  tb_spot layer_step, row_step, unit_step; /* what a step along each axis is, seen from above */
} stacking;

/* The grid's layers, with the first at the bottom. */
stacking stacking_as_typed(const picture *drawn);
/* But balls that would not stand like that are turned, if there is a way in which each rests in a hollow of
 * the layer below. */
stacking stacking_of(const picture *drawn);
bool stacking_is_turned(const stacking *stack);
/* From 0 at the bottom. */
int32_t layer_of(const stacking *stack, tb_point point);
/* Such as "layer 2" or "z = 0", in the board's own coordinates. */
void add_layer_name(const stacking *stack, tb_point origin, int32_t layer, text *out);

/* Seen from above. */
tb_spot centre_of(const stacking *stack, tb_point point);
tb_spot corner_of(const stacking *stack, tb_point point, int corner);

static inline bool has_balls(const tb_lattice *lattice) {
  return lattice->corner_count == 0;
}

static inline tb_spot spot_plus(tb_spot a, tb_spot b) {
  return (tb_spot){a.x + b.x, a.y + b.y};
}

static inline tb_spot spot_minus(tb_spot a, tb_spot b) {
  return (tb_spot){a.x - b.x, a.y - b.y};
}

static inline tb_spot spot_times(tb_spot a, double factor) {
  return (tb_spot){a.x * factor, a.y * factor};
}

#endif
