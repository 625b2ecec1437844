/* The engine `count-determinant`: a matching shows a tiling or rules one out, and a determinant counts them.
 */
#include "solve/count_dominoes.h"

#include "engines/count/pairs/determinant.h"
#include "engines/count/pairs/matching.h"
#include "engines/count/pairs/of_cover.h"
#include "runtime/context.h"
#include "solve/auto.h"

static void report_matching(const tb_cover *cover, const tb_pair_graph *graph, const int32_t *mates) {
  tb_move *moves = TB_NEW(cover->run, tb_move, graph->vertex_count / 2);
  int32_t count = 0;
  for (const tb_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (mates[edge->ends[0]] == edge->ends[1] && edge->move.stencil >= 0)
      moves[count++] = edge->move;
  tb_report_moves(cover, moves, count);
  tb_raise_count(cover->run, &(uint64_t){1}, 1);
  tb_free(cover->run, moves);
}

static bool has_tiling(const tb_cover *cover, const tb_pair_graph *graph) {
  int32_t *mates = tb_perfect_matching(graph);
  if (!mates) {
    if (!cover->whole)
      tb_report_reason(cover->run, "even a largest matching leaves some cells without a domino");
    return false;
  }
  if (!cover->whole)
    report_matching(cover, graph, mates);
  tb_free(cover->run, mates);
  return true;
}

static tb_tilings count_matchings(const tb_pair_graph *graph) {
  tb_kasteleyn matrix = tb_kasteleyn_new(graph, NULL, 0);
  tb_moduli moduli = tb_moduli_for(&matrix);
  tb_tilings tilings = tb_count_matchings(&matrix, moduli, NULL);
  tb_kasteleyn_free(&matrix);
  tb_free(graph->run, moduli.primes);
  return tilings;
}

static bool count_if_as_wide_as(int32_t least_band, const tb_cover *cover, tb_cover_count *count) {
  tb_pair_graph graph;
  if (!tb_graph_of_cover(cover, least_band, &graph))
    return false;
  tb_note_engine(cover->run, tb_count_determinant_engine.name);
  count->tilings = has_tiling(cover, &graph) ? count_matchings(&graph) : (tb_tilings){0};
  if (!cover->whole && count->tilings.limb_count > 0)
    tb_report_classes(cover->run, count->tilings, count->class_size);
  tb_pair_graph_free(&graph);
  return true;
}

/* A sweep of dominoes takes time in 2^(side/2) for each cell. On a narrower board that is less than the
 * primes of a determinant take. A grid shows its sides without a graph. */
bool tb_try_determinant(const tb_cover *cover, int32_t class_size, tb_tilings *tilings) {
  enum { LEAST_SIDE = 10 };
  const tb_layout *layout = cover->layout;
  if (layout && TB_MIN(layout->board.height, layout->board.width) < LEAST_SIDE)
    return false;
  tb_cover_count count = {.class_size = class_size};
  bool is_counted = count_if_as_wide_as(layout ? 2 : LEAST_SIDE, cover, &count);
  *tilings = count.tilings;
  return is_counted;
}

static tb_outcome count_pairs(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  return count_if_as_wide_as(0, task->cover, task->shared) ? TB_FINISHED : TB_GAVE_UP;
}

const tb_engine tb_count_determinant_engine = {
    .name = "count-determinant",
    .summary = "dominoes or lozenges, as a determinant, on a flat board of any width",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it takes unlimited pieces of two cells, whose placements can be drawn without crossings",
    .by_covers = true,
    .resume = count_pairs,
};
