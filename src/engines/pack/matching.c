/* A placement of two cells is an edge, and a packing is a matching. On a grid, the graph of one kind of piece
 * is always bipartite. On another cover it may not be. */
#include "engines/pack/engines.h"

#include <string.h>

enum { UNCOLOURED, BLACK, WHITE };

/* Its cells are ranks in the part. */
typedef struct pack_matching {
  pack_board *board;
  pack_part *part;
  tb_lists neighbours; /* by cell */
  uint8_t *colours;    /* by cell */
  int32_t *mates;      /* by cell */
  /* In a phase. For a black cell, the root of its tree; for a white one, the black cell that reached it. */
  int32_t *forest;
  int32_t *queue;
} pack_matching;

bool tb_pack_is_matching(const pack_board *board) {
  return board->kind_count == 1 && board->kinds[0].size == 2;
}

/* Without `items`, counts each cell's edges in `starts`. With them, fills each list from its end. */
static void scan_edges(const pack_matching *m, int32_t *starts, int32_t *items) {
  const tb_cover *cover = m->board->cover;
  uint64_t edges = 0;
  for (int32_t cell = m->part->count - 1; cell >= 0; cell--) {
    int32_t anchor = m->part->cells[cell];
    tb_range range = tb_stencils_at(cover, anchor);
    edges += (uint64_t)(range.end - range.first);
    for (int32_t stencil = range.end - 1; stencil >= range.first; stencil--) {
      int32_t other = m->board->ranks[anchor + cover->stencils[stencil].offsets[1]];
      if (other == TB_NO_CELL)
        continue;
      if (items) {
        items[--starts[cell]] = other;
        items[--starts[other]] = cell;
      } else {
        starts[cell]++;
        starts[other]++;
      }
    }
  }
  tb_pack_spend(m->board, WORK_EDGE * edges);
}

static void list_edges(pack_matching *m, pack_arena *arena) {
  int32_t count = m->part->count;
  int32_t *starts = PACK_TAKE(arena, int32_t, count + 1);
  scan_edges(m, starts, NULL);
  for (int32_t cell = 0; cell < count; cell++)
    starts[cell + 1] += starts[cell];
  int32_t *items = PACK_TAKE(arena, int32_t, starts[count]);
  scan_edges(m, starts, items);
  m->neighbours = (tb_lists){.count = count, .starts = starts, .items = items};
}

static void read_mates(pack_matching *m) {
  memset(m->mates, 0xff, (size_t)m->part->count * sizeof *m->mates);
  for (int32_t cell = 0; cell < m->part->count; cell++) {
    if (!tb_pack_is_covered(m->board, m->part->cells[cell]))
      continue;
    int32_t anchor = m->board->ranks[tb_pack_move_over(m->board, m->part->cells[cell]).anchor];
    if (anchor == cell)
      continue;
    m->mates[cell] = anchor;
    m->mates[anchor] = cell;
  }
}

/* Colours all that a cell is connected to. Returns false at an odd cycle. */
static bool colour_from(pack_matching *m, int32_t first) {
  /* Either colour would do. This one gives dominoes a chessboard. */
  tb_position at = tb_cell_position(m->board->cover, 0, m->part->cells[first]);
  m->colours[first] = (at.line + at.place) % 2 == 0 ? BLACK : WHITE;
  m->queue[0] = first;
  int32_t end = 1;
  for (int32_t next = 0; next < end; next++) {
    int32_t cell = m->queue[next];
    uint8_t opposite = m->colours[cell] == BLACK ? WHITE : BLACK;
    TB_FOR_EACH_IN (other, &m->neighbours, cell) {
      if (m->colours[*other] == opposite)
        continue;
      if (m->colours[*other] != UNCOLOURED)
        return false;
      m->colours[*other] = opposite;
      m->queue[end++] = *other;
    }
  }
  tb_pack_spend(m->board, WORK_EDGE * (uint64_t)end);
  return true;
}

static bool colour_graph(pack_matching *m) {
  bool bipartite = true;
  for (int32_t cell = 0; cell < m->part->count && bipartite; cell++)
    if (m->colours[cell] == UNCOLOURED)
      bipartite = colour_from(m, cell);
  return bipartite;
}

static void augment(pack_matching *m, int32_t white) {
  while (white != PACK_NONE) {
    int32_t black = m->forest[white], next = m->mates[black];
    m->mates[black] = white;
    m->mates[white] = black;
    white = next;
  }
}

/* Grows disjoint alternating trees from all the unmatched black cells at once, and takes one augmenting path
 * from each tree that has one. If none has, the matching is largest (Berge). Returns how many are left. */
static int32_t run_phase(pack_matching *m, int32_t unmatched) {
  int32_t end = unmatched, left = 0;
  memset(m->forest, 0xff, (size_t)m->part->count * sizeof *m->forest);
  for (int32_t i = 0; i < unmatched; i++)
    m->forest[m->queue[i]] = m->queue[i];
  for (int32_t at = 0; at < end; at++) {
    int32_t black = m->queue[at], root = m->forest[black];
    if (!tb_visit(m->board->run))
      return unmatched;
    if (m->mates[root] != PACK_NONE)
      continue;
    TB_FOR_EACH_IN (white, &m->neighbours, black) {
      if (m->forest[*white] != PACK_NONE)
        continue;
      m->forest[*white] = black;
      int32_t mate = m->mates[*white];
      if (mate == PACK_NONE) {
        augment(m, *white);
        break;
      }
      m->forest[mate] = root;
      m->queue[end++] = mate;
    }
  }
  for (int32_t i = 0; i < unmatched; i++)
    if (m->mates[m->queue[i]] == PACK_NONE)
      m->queue[left++] = m->queue[i];
  return left;
}

static void lay_matching(const pack_matching *m) {
  const tb_cover *cover = m->board->cover;
  tb_pack_clear(m->board, m->part);
  for (int32_t cell = 0; cell < m->part->count; cell++) {
    if (m->mates[cell] < cell)
      continue;
    int32_t anchor = m->part->cells[cell], offset = m->part->cells[m->mates[cell]] - anchor;
    tb_move move = {anchor, tb_stencils_at(cover, anchor).first};
    while (cover->stencils[move.stencil].offsets[1] != offset)
      move.stencil++;
    tb_pack_lay(m->board, m->part, move);
  }
}

static void maximise(pack_matching *m) {
  pack_board *board = m->board;
  pack_part *part = m->part;
  int32_t unmatched = 0, blacks = 0;
  for (int32_t cell = 0; cell < part->count; cell++) {
    blacks += m->colours[cell] == BLACK;
    if (m->colours[cell] == BLACK && m->mates[cell] == PACK_NONE)
      m->queue[unmatched++] = cell;
  }
  int64_t most_edges = TB_MIN(blacks, part->count - blacks);
  tb_pack_tighten(board, part, most_edges * board->kinds[0].worth, PACK_BY_MATCHING);
  tb_set_node_cost(board->run, WORK_MATCHING_NODE);
  for (int32_t before = unmatched + 1; unmatched < before && !tb_stopped(board->run);) {
    before = unmatched;
    unmatched = run_phase(m, unmatched);
    tb_spend(board->run, (uint64_t)part->count);
  }
  lay_matching(m);
  if (tb_stopped(board->run))
    tb_pack_stop(board, TB_TIMEOUT);
  tb_pack_tighten(board, part, part->worth, PACK_BY_MATCHING);
}

void tb_pack_match(pack_board *board, pack_part *part) {
  if (tb_pack_is_solved(board, part))
    return;
  pack_arena arena = {.board = board};
  pack_matching m = {.board = board,
                     .part = part,
                     .colours = PACK_TAKE(&arena, uint8_t, part->count),
                     .mates = PACK_TAKE(&arena, int32_t, part->count),
                     .forest = PACK_TAKE(&arena, int32_t, part->count),
                     .queue = PACK_TAKE(&arena, int32_t, part->count)};
  tb_pack_rank(board, part);
  list_edges(&m, &arena);
  read_mates(&m);
  tb_pack_unrank(board, part);
  bool bipartite = colour_graph(&m);
  if (bipartite)
    maximise(&m);
  tb_pack_release(&arena);
}
