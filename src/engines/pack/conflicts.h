/* The conflict graph: which placements overlap. Those that do tend to have near numbers, so only a strip
 * along the diagonal of its bit matrix is stored. */
#ifndef TB_ENGINES_PACK_CONFLICTS_H
#define TB_ENGINES_PACK_CONFLICTS_H

#include "engines/pack/set_packing.h"

/* A placement conflicts with itself. Each row is stored from `reach` words before its own bit. */
typedef struct pack_conflicts {
  uint64_t *bits;
  int32_t reach, stride;
  int32_t words; /* of a whole row */
} pack_conflicts;

/* Its `bits` are NULL if the strip would be too large to be of use. */
pack_conflicts tb_pack_conflicts(pack_arena *arena, const pack_set_packing *sets);

/* Indexed by placement / 64, and good for any placement that is at most two conflicts away. */
static inline const uint64_t *tb_pack_conflict_row(const pack_conflicts *conflicts, int32_t placement) {
  return conflicts->bits + (size_t)placement * (size_t)conflicts->stride + conflicts->reach - placement / 64;
}

/* The words of its row in which a placement may have conflicts. */
static inline tb_range tb_pack_conflict_words(const pack_conflicts *conflicts, int32_t placement) {
  int32_t own = placement / 64, span = conflicts->reach / 2;
  return (tb_range){TB_MAX(own - span, 0), TB_MIN(own + span + 1, conflicts->words)};
}

static inline bool tb_pack_has_bit(const uint64_t *bits, int32_t index) {
  return bits[(uint32_t)index / 64] >> ((uint32_t)index % 64) & 1;
}

#endif
