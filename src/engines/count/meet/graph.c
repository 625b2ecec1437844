/* A sweep finds the frontiers. A second one, backwards, links those that lead to the full board. */
#include "engines/count/meet/graph.h"

#include "engines/count/pattern_table.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

enum { DEAD_END = 0 };

typedef struct rank_frontiers {
  tb_index keys;
  uint32_t *numbers; /* by key: its number in the graph plus 1, or DEAD_END */
} rank_frontiers;

/* Where a placement leads. */
typedef struct next_frontier {
  uint64_t key;
  int32_t rank;
  const tb_key_move *move;
} next_frontier;

typedef struct graph_sweep {
  tb_run *run;
  tb_key_moves *moves;
  tb_pin pin;
  rank_frontiers *ranks;
  tb_rank_tables *tables;
  bool has_tables;
  next_frontier *next;
} graph_sweep;

static void prepare_rank(graph_sweep *self, int32_t rank) {
  tb_key_moves_at(self->moves, rank);
  tb_pin_apply(&self->pin, self->moves, rank);
  self->has_tables = self->ranks[rank].keys.count >= TB_KEYS_FOR_TABLES;
  if (self->has_tables) /* these keys have no counters, to show whether the pinned piece is used */
    tb_tabulate_rank(self->tables, self->moves, &(tb_pin){.kind = -1}, rank);
}

/* Lists in `next` where the moves lead, and returns how many there are. */
static int32_t list_next(graph_sweep *self, int32_t rank, uint64_t key) {
  const tb_key_moves *moves = self->moves;
  const tb_rank_tables *tables = self->has_tables ? self->tables : NULL;
  int32_t count = 0;
  for (int32_t first = 0; first < moves->count; first += TB_TABLE_PATTERNS) {
    for (uint64_t open = tb_open_moves(moves, tables, first, key); open; open &= open - 1) {
      const tb_key_move *move = &moves->list[first + tb_lowest_bit(open)];
      uint64_t covered = key | (move->add & moves->window_mask);
      if (tables && tb_match_patterns(&tables->dead_ends, covered))
        continue;
      int32_t ahead = tb_lowest_bit(~covered);
      self->next[count++] = (next_frontier){.key = covered >> ahead, .rank = rank + ahead, .move = move};
    }
  }
  tb_checkpoint(self->run, (uint64_t)moves->count + TB_WORK_CALL * (uint64_t)count);
  return count;
}

static uint32_t number_key(graph_sweep *self, int32_t rank, uint64_t key) {
  tb_index_reserve(self->run, &self->ranks[rank].keys, 1);
  return tb_index_number(&self->ranks[rank].keys, key);
}

static bool find_frontiers(graph_sweep *self, size_t most_frontiers) {
  size_t found = 0;
  number_key(self, 0, 0);
  for (int32_t rank = 0; rank < self->moves->order->cell_count; rank++) {
    const tb_index *keys = &self->ranks[rank].keys;
    tb_visit_many(self->run, keys->count);
    prepare_rank(self, rank);
    for (size_t i = 0; i < keys->count && found <= most_frontiers; i++)
      for (int32_t k = list_next(self, rank, keys->records[i]); k-- > 0;) {
        size_t known = self->ranks[self->next[k].rank].keys.count;
        found += number_key(self, self->next[k].rank, self->next[k].key) == known;
      }
    if (found > most_frontiers)
      return false;
  }
  return true;
}

static void link_rank(graph_sweep *self, int32_t rank, tb_frontier_graph *graph) {
  tb_frontier_links *links = &graph->towards[TB_FULL_END];
  rank_frontiers *own = &self->ranks[rank];
  bool is_full = rank == self->moves->order->cell_count;
  own->numbers = TB_NEW(self->run, uint32_t, own->keys.count);
  if (!is_full)
    prepare_rank(self, rank);
  for (size_t i = 0; i < own->keys.count; i++) {
    size_t known = links->list.count;
    for (int32_t k = is_full ? 0 : list_next(self, rank, own->keys.records[i]); k-- > 0;) {
      next_frontier next = self->next[k];
      uint32_t number =
          self->ranks[next.rank].numbers[tb_index_number(&self->ranks[next.rank].keys, next.key)];
      tb_frontier_link link = {
          .frontier = number - 1, .kind = (unsigned)next.move->kind, .weight = next.move->weight};
      if (number != DEAD_END)
        TB_APPEND(self->run, links->list, link);
    }
    if (!is_full && links->list.count == known)
      continue;
    TB_APPEND(self->run, links->first, (uint32_t)known);
    TB_APPEND(self->run, graph->areas, (uint32_t)(rank + tb_popcount(own->keys.records[i])));
    own->numbers[i] = (uint32_t)graph->areas.count;
  }
}

/* A counting sort. */
static void reverse_links(tb_run *run, size_t count, const tb_frontier_links *links,
                          tb_frontier_links *back) {
  TB_RESERVE(run, back->first, count + 2);
  TB_RESERVE(run, back->list, links->list.count);
  uint32_t *next = back->first.at + 1;
  for (size_t i = 0; i < links->list.count; i++) {
    next[links->list.at[i].frontier + 1]++;
    tb_checkpoint(run, TB_WORK_SCATTER);
  }
  for (size_t frontier = 1; frontier < count; frontier++)
    next[frontier] += next[frontier - 1];
  for (uint32_t frontier = 0; frontier < count; frontier++)
    for (uint32_t i = links->first.at[frontier]; i < links->first.at[frontier + 1]; i++) {
      tb_frontier_link link = links->list.at[i];
      uint32_t place = next[link.frontier]++;
      link.frontier = frontier;
      back->list.at[place] = link;
      tb_checkpoint(run, TB_WORK_SCATTER);
    }
}

static void release(graph_sweep *self) {
  for (int32_t rank = 0; rank <= self->moves->order->cell_count; rank++) {
    tb_index_free(self->run, &self->ranks[rank].keys);
    tb_free(self->run, self->ranks[rank].numbers);
  }
  TB_FREE_ALL(self->run, self->ranks, self->tables, self->next);
  tb_group_free(&self->pin.group);
}

bool tb_graph_build(tb_key_moves *moves, size_t most_frontiers, tb_frontier_graph *graph) {
  tb_run *run = moves->order->cover->run;
  graph_sweep self = {.run = run,
                      .moves = moves,
                      .pin = tb_pin_choose(moves),
                      .ranks = TB_NEW(run, rank_frontiers, moves->order->cell_count + 1),
                      .tables = tb_alloc(run, tb_rank_tables_bytes(moves), 1),
                      .next = TB_NEW(run, next_frontier, moves->most_moves)};
  for (int32_t rank = 0; rank <= moves->order->cell_count; rank++)
    self.ranks[rank].keys.key_words = 1;
  *graph = (tb_frontier_graph){0};
  size_t most_for_links = UINT32_MAX / ((size_t)moves->most_moves + 1); /* they have 32-bit numbers */
  bool fits = find_frontiers(&self, TB_MIN(most_frontiers, most_for_links));
  for (int32_t rank = moves->order->cell_count; fits && rank >= 0; rank--)
    link_rank(&self, rank, graph);
  release(&self);
  if (!fits)
    return false;
  tb_frontier_links *links = &graph->towards[TB_FULL_END];
  TB_APPEND(run, links->first, (uint32_t)links->list.count);
  reverse_links(run, graph->areas.count, links, &graph->towards[TB_EMPTY_END]);
  return true;
}

void tb_graph_free(tb_run *run, tb_frontier_graph *graph) {
  tb_free(run, graph->areas.at);
  for (int32_t end = 0; end < TB_BOARD_ENDS; end++) {
    tb_free(run, graph->towards[end].first.at);
    tb_free(run, graph->towards[end].list.at);
  }
}
