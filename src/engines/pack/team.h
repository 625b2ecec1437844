/* Windows on several threads. Each thread walks from the same packing on a board of its own, and they compare
 * only when all are done, so that nothing depends on which is faster. */
#ifndef TB_ENGINES_PACK_TEAM_H
#define TB_ENGINES_PACK_TEAM_H

#include "engines/pack/prices.h"

typedef struct pack_team {
  const pack_prices *prices;
  int32_t count;               /* of threads */
  struct pack_helper *helpers; /* for all but the first, which has the board itself */
  uint64_t work_a_thread;      /* in this round */
} pack_team;

/* It has one thread only, if more would not help or would take too much memory. */
pack_team tb_pack_form_team(pack_arena *arena, const pack_prices *prices);
/* As tb_pack_repack, for about so much work in all. */
void tb_pack_repack_together(pack_team *team, uint64_t work);

#endif
