/* The provers of a part and its windows, on several threads. They work in rounds, and learn of each other's
 * packings and bounds only between rounds, so that nothing depends on which thread is faster. */
#ifndef TB_ENGINES_PACK_TEAM_H
#define TB_ENGINES_PACK_TEAM_H

#include "engines/pack/jobs.h"
#include "engines/pack/prover.h"
#include "engines/pack/stand_in.h"

typedef struct pack_member {
  pack_prover *prover;
  pack_stand_in copy;
  /* What it is to do in the next round. */
  bool attempts;
  int32_t search_direction, search_beam; /* a beam of 0 for no search */
  uint64_t search_work;                  /* that this took */
} pack_member;

typedef struct pack_team {
  const pack_prices *prices;
  pack_member *members; /* by prover */
  int32_t count;
  pack_stand_in *helpers; /* each packs windows of its own copy, as one thread does of the board itself */
  int32_t helper_count;
  pack_job *jobs;
  uint64_t work_a_thread; /* for windows, in this round */
} pack_team;

/* The provers must be reset. Returns false, and changes nothing, if the team would take too much memory. */
bool tb_pack_form_team(pack_team *team, pack_arena *arena, const pack_prices *prices, pack_prover *provers,
                       int32_t count);
/* Each member does what it is to do. */
void tb_pack_sweep_together(pack_team *team);
/* Windows, for about so much work in all. */
void tb_pack_repack_together(pack_team *team, uint64_t work);

#endif
