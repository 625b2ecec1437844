/* Symmetry breaking during search (Gent and Smith). Suppose that a symmetry of the board maps each step of
 * the path onto itself, and that one more step has failed. Then its image would fail too, at any time before
 * the search backs up further, and is banned. */
#ifndef TB_ENGINES_TILE_SYMMETRY_BREAKING_H
#define TB_ENGINES_TILE_SYMMETRY_BREAKING_H

#include "engines/tile/shapes.h"

enum { TILE_MOST_BANS = 1 << 12 };

/* Bit i stands for symmetry i. The identity is left out. */
typedef uint64_t tile_group;

typedef struct tile_ban {
  tile_step step;
  int32_t earlier; /* the last ban before it with the same anchor, counted from 1; or 0 */
} tile_ban;

typedef struct tile_bans {
  const tile_shapes *shapes;
  tb_group symmetries;
  tile_ban *stack;
  int32_t count;
  uint16_t *last_at; /* by anchor: as `earlier` */
} tile_bans;

/* `group` gets the symmetries of the empty board. */
tile_bans tb_tile_bans(const tile_shapes *shapes, tile_group *group);

/* The symmetries of the group that map the step onto itself. */
tile_group tb_tile_stabiliser(const tile_bans *bans, tile_group group, tile_step step);
void tb_tile_ban_images(tile_bans *bans, tile_group group, tile_step step);
/* Lifts all bans but the first so many. */
void tb_tile_lift_bans(tile_bans *bans, int32_t kept);

static inline bool tb_tile_is_banned(const tile_bans *bans, tile_step step) {
  for (int32_t i = bans->count > 0 ? bans->last_at[step.anchor] : 0; i > 0; i = bans->stack[i - 1].earlier)
    if (bans->stack[i - 1].step.shape == step.shape)
      return true;
  return false;
}

#endif
