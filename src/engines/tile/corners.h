/* Tables that say what fits into a corner: an open cell with two blocked sides that meet.
 *
 * An option is a shape with one of its own corners laid on that cell. Options are the same all over the
 * board, so the few bits of a probe near the cell select a row of those that they rule out. */
#ifndef TB_ENGINES_TILE_CORNERS_H
#define TB_ENGINES_TILE_CORNERS_H

#include "engines/tile/shapes.h"

enum {
  TILE_FACINGS = 4,    /* bit 0 is set if the right side is blocked, not the left; bit 1, if the lower */
  TILE_PROBE_BITS = 4, /* more makes look-ups fewer, and doubles the set-up and the cache that is needed */
  TILE_PROBE_ROWS = 1 << TILE_PROBE_BITS,
  TILE_MOST_PROBES = 2048,
  TILE_VECTOR_WORDS = 4,
};

typedef uint64_t tile_vector __attribute__((vector_size(8 * TILE_VECTOR_WORDS), may_alias));

typedef struct tile_option {
  int32_t shape, offset; /* of the cell that lies in the corner */
} tile_option;

typedef struct tile_facing {
  tile_option *options;
  tile_vector *is_option; /* a piece has the same numbers in each facing, and may not need them all */
  int32_t *probes;        /* the offset of each one's first bit */
  int32_t probe_count;
  tile_vector *ruled_out; /* by probe, and then by its blocked bits */
} tile_facing;

typedef struct tile_corners {
  tile_shapes shapes;
  int32_t vectors;       /* of a set of options */
  int32_t *first_option; /* by piece, and one more */
  tile_facing facings[TILE_FACINGS];
  bool is_built;
} tile_corners;

/* They are built once for a task, which must be on a grid. NULL if they, or one more engine, would not fit.
 */
const tile_corners *tb_tile_corners(tb_task *task);

#endif
