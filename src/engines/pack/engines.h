/* The packing engines. See docs/engines-pack.md. */
#ifndef TB_ENGINES_PACK_ENGINES_H
#define TB_ENGINES_PACK_ENGINES_H

#include "engines/pack/prices.h"

extern const tb_engine tb_pack_dive_engine, tb_pack_matching_engine, tb_pack_sweep_engine,
    tb_pack_pincer_engine;

/* Takes the best piece that fits at each uncovered cell. The part must be empty. */
void tb_pack_greedy(pack_board *board, pack_part *part);
/* Splits the whole board into regions that no placement joins, and leaves out cells that none covers. The
 * regions keep their cells where the whole had its own. */
pack_part *tb_pack_split(pack_board *board, pack_part *whole, int32_t *region_count);

/* Lowers the part's bound by periodic colourings. It does nothing without a board. */
void tb_pack_bound_by_colourings(pack_board *board, pack_part *part);

bool tb_pack_can_dive(const pack_board *board, const pack_part *part);
/* Depth-first search for at most so many nodes. It does nothing if the part is too large. */
void tb_pack_dive(pack_board *board, pack_part *part, uint64_t most_nodes);

/* Whether the board has one kind of piece, of two cells. */
bool tb_pack_is_matching(const pack_board *board);
/* Solves a part of such a board. It does nothing unless the part's graph is bipartite. */
void tb_pack_match(pack_board *board, pack_part *part);

/* Packs windows of the part anew, for about so much work. The prices of the part, if any, show where. A vast
 * part gets the broom. It does nothing without a board. */
void tb_pack_repack(pack_board *board, pack_part *part, const pack_prices *prices, uint64_t work);

/* Ever wider sweeps, for about so much work. It gives up if they are too large, or the board lacks memory. */
tb_outcome tb_pack_run_schedule(pack_board *board, pack_part *part, uint64_t work);

typedef struct pack_solver {
  pack_board board;
  pack_part whole;
  pack_part *regions; /* NULL until they take the place of the whole */
  int32_t region_count;
  uint64_t work_a_cell; /* of a region, in the next round */
} pack_solver;

/* What the engines of a task keep in common. The first call makes it. */
pack_solver *tb_pack_solver(tb_task *task);
/* One round, in which each unsolved region gets a turn, so that a hard one does not starve the rest. If only
 * one is left and it `may_run_on`, its turn has no end. */
tb_outcome tb_pack_sweep_regions(pack_solver *solver, bool may_run_on);

#endif
