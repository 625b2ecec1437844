/* Depth-first search on a small part, with almost no set-up. Each node passes on the placements that still
 * fit, and is bounded by the cells that those cover. */
#include "engines/pack/engines.h"

#include "runtime/cpu.h"

enum { MOST_CELLS = 128, MOST_PLACEMENTS = 1 << 15 };

typedef uint64_t pack_cell_set __attribute__((vector_size(MOST_CELLS / 8)));

typedef struct pack_dive {
  pack_board *board;
  pack_part *part;
  pack_cell_set *masks; /* by placement, in the order of their anchors */
  tb_move *moves;       /* by placement */
  int32_t *copies;      /* left, by the cover's kind */
  int32_t count;
  int64_t capacities[MOST_CELLS + 1]; /* by cells, where no cap can bind; 0 until asked for */
  uint16_t path[MOST_CELLS];
  uint64_t nodes_left;
  uint64_t unspent_work;
} pack_dive;

TB_KERNEL int32_t count_covered_kernel(const pack_cell_set *masks, const uint16_t *live, int32_t count) {
  pack_cell_set covered = {0};
  for (int32_t i = 0; i < count; i++)
    covered |= masks[live[i]];
  return tb_popcount(covered[0]) + tb_popcount(covered[1]);
}
TB_DISPATCH(int32_t, count_covered, (const pack_cell_set *masks, const uint16_t *live, int32_t count),
            (masks, live, count))

/* The area bound of the cells that the live placements cover. */
static int64_t capacity(pack_dive *d, const uint16_t *live, int32_t count) {
  int32_t cells = count_covered(d->masks, live, count);
  if (d->board->capped || !d->capacities[cells])
    d->capacities[cells] = tb_pack_capacity(d->board, d->copies, cells);
  return d->capacities[cells];
}

static const tb_stencil *stencil_of(const pack_dive *d, int32_t placement) {
  return &d->board->cover->stencils[d->moves[placement].stencil];
}

/* Lists those of `live` that can go with `placement`, whose copy is already taken. */
static int32_t filter(const pack_dive *d, int32_t placement, const uint16_t *live, int32_t count,
                      uint16_t *rest) {
  pack_cell_set taken = d->masks[placement];
  int32_t kept = 0, kind = stencil_of(d, placement)->kind;
  for (int32_t i = 0; i < count; i++) {
    pack_cell_set shared = d->masks[live[i]] & taken;
    rest[kept] = live[i];
    kept += !(shared[0] | shared[1]);
  }
  if (d->copies[kind] > 0)
    return kept;
  int32_t of_other_kinds = 0;
  for (int32_t i = 0; i < kept; i++) {
    rest[of_other_kinds] = rest[i];
    of_other_kinds += stencil_of(d, rest[i])->kind != kind;
  }
  return of_other_kinds;
}

static void keep_path(pack_dive *d, int32_t depth) {
  tb_pack_clear(d->board, d->part);
  for (int32_t i = 0; i < depth; i++)
    tb_pack_lay(d->board, d->part, d->moves[d->path[i]]);
  tb_pack_note(d->board);
}

/* A long dive leaves turns to the board's partner. */
static void account_for_node(pack_dive *d, int32_t live_count) {
  enum { WORK_A_BATCH = 1 << 20 };
  d->unspent_work += WORK_DIVE_NODE + WORK_DIVE_PLACEMENT * (uint64_t)live_count;
  d->unspent_work += WORK_CAPACITY_KIND * (uint64_t)d->board->kind_count;
  if (d->unspent_work < WORK_A_BATCH)
    return;
  tb_pack_spend(d->board, d->unspent_work);
  d->unspent_work = 0;
}

/* Returns false once the search is over. It recurses once for each piece laid, so at most 128 deep. */
static bool search(pack_dive *d, uint16_t *live, int32_t count, int32_t depth, int64_t worth) {
  for (;;) {
    if (d->nodes_left == 0)
      return false;
    d->nodes_left--;
    if (!tb_visit(d->board->run))
      tb_pack_stop(d->board, TB_NODE_LIMIT);
    if (d->board->capped)
      account_for_node(d, count);
    int64_t reach = worth + capacity(d, live, count);
    if (reach <= d->part->worth) {
      d->board->run->prunes++;
      return true;
    }
    if (count == 0) {
      keep_path(d, depth);
      return !tb_pack_is_solved(d->board, d->part);
    }
    int32_t choices = 0;
    while (choices < count && d->moves[live[choices]].anchor == d->moves[live[0]].anchor)
      choices++;
    for (int32_t i = 0; i < choices && reach > d->part->worth; i++) {
      const tb_stencil *stencil = stencil_of(d, live[i]);
      d->path[depth] = live[i];
      d->copies[stencil->kind]--;
      int32_t rest = filter(d, live[i], live + choices, count - choices, live + count);
      bool goes_on = search(d, live + count, rest, depth + 1, worth + stencil->worth);
      if (!goes_on)
        return false;
      d->copies[stencil->kind]++;
    }
    live += choices;
    count -= choices;
  }
}

static pack_cell_set set_of(const int32_t *ranks, int32_t count) {
  uint64_t low = 0, high = 0;
  for (int32_t i = 0; i < count; i++) {
    low |= (uint64_t)(ranks[i] < 64) << (ranks[i] & 63);
    high |= (uint64_t)(ranks[i] >= 64) << (ranks[i] & 63);
  }
  return (pack_cell_set){low, high};
}

static void list_placements(pack_dive *d) {
  pack_board *board = d->board;
  const tb_cover *cover = board->cover;
  int32_t ranks[MOST_CELLS + 1] = {0}; /* a larger stencil has left the part by then */
  tb_pack_rank(board, d->part);
  for (int32_t i = 0; i < d->part->count; i++) {
    TB_FOR_EACH_MOVE (move, cover, d->part->cells[i]) {
      const tb_stencil *stencil = &cover->stencils[move.stencil];
      if (d->copies[stencil->kind] == 0 || !tb_move_ranks(cover, move, board->ranks, ranks))
        continue;
      d->masks[d->count] = set_of(ranks, stencil->size);
      d->moves[d->count++] = move;
    }
  }
  tb_pack_unrank(board, d->part);
}

bool tb_pack_can_dive(const pack_board *board, const pack_part *part) {
  return part->count <= MOST_CELLS && (int64_t)part->count * board->cover->most_stencils <= MOST_PLACEMENTS;
}

void tb_pack_dive(pack_board *board, pack_part *part, uint64_t most_nodes) {
  if (!tb_pack_can_dive(board, part) || tb_pack_is_solved(board, part))
    return;
  const tb_cover *cover = board->cover;
  size_t room = (size_t)part->count * (size_t)cover->most_stencils;
  /* One block holds the masks, the moves, the copies, and a list of live placements for each depth. */
  size_t depths = (size_t)(part->count / cover->smallest_size) + 2;
  size_t bytes_a_move = sizeof(pack_cell_set) + sizeof(tb_move) + depths * sizeof(uint16_t);
  pack_dive d = {.board = board, .part = part, .nodes_left = most_nodes};
  d.masks = tb_pack_alloc(board, room * bytes_a_move + (size_t)cover->kind_count * sizeof *d.copies, 1);
  d.moves = (tb_move *)(d.masks + room);
  d.copies = (int32_t *)(d.moves + room);
  uint16_t *live = (uint16_t *)(d.copies + cover->kind_count);
  tb_pack_copies(board, part, d.copies);
  list_placements(&d);
  for (int32_t i = 0; i < d.count; i++)
    live[i] = (uint16_t)i;
  tb_set_node_cost(board->run, WORK_DIVE_NODE + WORK_DIVE_PLACEMENT * (uint64_t)d.count);
  tb_pack_spend(board, WORK_DIVE_MOVE * room);
  tb_pack_tighten(board, part, capacity(&d, live, d.count), PACK_BY_AREA);
  bool searched_all = search(&d, live, d.count, 0, 0);
  if (searched_all)
    tb_pack_tighten(board, part, part->worth, PACK_BY_SEARCH);
  tb_free(board->run, d.masks);
}
