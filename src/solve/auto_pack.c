/* The fastest way to solve a pack instance, and its engines by name. See docs/engines-pack.md. */
#include "solve/auto_pack.h"

#include "cover/grid.h"
#include "engines/pack/engines.h"
#include "ladder/rungs.h"
#include "runtime/context.h"
#include "runtime/heap.h"
#include "solve/auto.h"
#include "solve/full_packing.h"
#include "solve/needless_kinds.h"

enum {
  SMALL_BOARD = 64,           /* free cells */
  DIVE_NODES = 1 << 11,       /* about what the set-up of a sweep takes */
  CAPPED_DIVE_NODES = 1 << 20 /* copies in the key leave a sweep little to merge */
};

static const tb_cover *cover_of(tb_run *run, const tb_instance *instance) {
  return tb_grid_cover(run, instance, TB_UPRIGHT, true);
}

static void run_dive(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover_of(run, instance));
  bool solved = tb_pack_dive(&board, &whole, PACK_ENDLESS);
  if (solved)
    tb_pack_report(&board);
  else
    tb_refuse(run, "it takes at most 128 free cells, and 32768 for free cells times orientations");
}

/* Returns false if the graph is not bipartite. */
static bool match(pack_board *board, pack_part *whole) {
  tb_pack_greedy(board, whole);
  if (tb_pack_is_solved(board, whole))
    return true;
  return tb_pack_match(board, whole);
}

static void run_matching(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover_of(run, instance));
  bool solved = board.kind_count == 0;
  if (tb_pack_is_matching(&board))
    solved = match(&board, &whole);
  if (solved)
    tb_pack_report(&board);
  else
    tb_refuse(run, "it takes one kind of piece, of two cells");
}

static void sweep_with(tb_run *run, const tb_instance *instance, pack_tactics tactics) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover_of(run, instance));
  bool solved = tb_pack_solve(&board, &whole, tactics, 0);
  if (solved)
    tb_pack_report(&board);
  else
    tb_give_up(run, "the tables of a sweep would be too large");
}

static void run_sweep(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  sweep_with(run, instance, (pack_tactics){0});
}

static void run_cliques(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  sweep_with(run, instance, (pack_tactics){.cliques = true, .windows = true});
}

static void run_pincer(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  sweep_with(run, instance, PACK_EVERY_TACTIC);
}

const tb_strategy tb_pack_engines[] = {
    {.abi_version = TB_ABI_VERSION,
     .name = "pack-dive",
     .summary = "depth-first search over the placements that still fit, on small boards",
     .solve = {[TB_PACK] = run_dive},
     .features = TB_WORTHS},
    {.abi_version = TB_ABI_VERSION,
     .name = "pack-matching",
     .summary = "bipartite matching, for a piece of two cells",
     .solve = {[TB_PACK] = run_matching},
     .features = TB_WORTHS},
    {.abi_version = TB_ABI_VERSION,
     .name = "pack-sweep",
     .summary = "ever wider frontier sweeps, pruned by prices on cells",
     .solve = {[TB_PACK] = run_sweep},
     .features = TB_WORTHS},
    {.abi_version = TB_ABI_VERSION,
     .name = "pack-cliques",
     .summary = "pack-sweep with prices on cliques, and windows packed anew",
     .solve = {[TB_PACK] = run_cliques},
     .features = TB_WORTHS},
    {.abi_version = TB_ABI_VERSION,
     .name = "pack-pincer",
     .summary = "pack-cliques from both ends, each pruned by what the other proved",
     .solve = {[TB_PACK] = run_pincer},
     .features = TB_WORTHS},
    {0}};

static bool dive_and_sweep(pack_board *board, pack_part *whole) {
  uint64_t dive_nodes = board->capped ? CAPPED_DIVE_NODES : DIVE_NODES;
  bool small = whole->count <= SMALL_BOARD;
  tb_seek_full_packing(board);
  if (small)
    tb_pack_dive(board, whole, dive_nodes);
  if (tb_pack_is_solved(board, whole))
    return true;
  return tb_pack_solve(board, whole, PACK_EVERY_TACTIC, small ? 0 : dive_nodes);
}

bool tb_pack_cover(const tb_cover *cover) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover);
  bool solved = false;
  if (tb_pack_is_matching(&board))
    solved = match(&board, &whole);
  if (!solved)
    solved = dive_and_sweep(&board, &whole);
  tb_pack_report(&board);
  return solved;
}

void tb_pack_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  bool solved = tb_pack_cover(tb_drop_needless_kinds(cover_of(run, instance)));
  if (solved)
    return;
  tb_note_engine(run, "memo");
  tb_pack_memo(run, instance, options);
}
