#include "ladder/chooser.h"

#include "runtime/context.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

tb_chooser tb_chooser_new(tb_view *view, const tb_options *options) {
  const tb_branching *order = tb_branching_of(options);
  if (!order)
    return (tb_chooser){0};
  tb_chooser chooser = {.order = *order};
  tb_run *run = view->walk->run;
  const tb_placements *placements = tb_placements_of(&view->space);
  int64_t entries = 0, fullest = 0;
  for (int32_t cell = 0; cell < view->space.cell_count; cell++) {
    entries += placements->over[cell].count;
    fullest = TB_MAX(fullest, placements->over[cell].count);
  }
  /* No placement is a choice at two nodes of a path, as the first closes one of its cells. */
  chooser.choices = TB_NEW(run, int32_t, view->space.placement_count);
  chooser.sorted = TB_NEW(run, tb_costed_move, fullest);
  chooser.cost = TB_WORK_LOOK_UP * (uint64_t)(entries + view->space.cell_count);

  tb_context *context = tb_context_of(run);
  const char *strategy = context->counter_owner;
  context->counter_owner = chooser.order.name;
  if (chooser.order.prepare)
    chooser.data = chooser.order.prepare(run, &view->space);
  context->counter_owner = strategy;
  return chooser;
}

_Noreturn static void refuse_order(const tb_chooser *chooser, tb_run *run, const char *fault) {
  char reason[160];
  snprintf(reason, sizeof reason, "the order '%.60s' %s", chooser->order.name, fault);
  tb_refuse(run, reason);
  tb_escape(run);
}

static int cheapest_first(const void *left, const void *right) {
  const tb_costed_move *a = left, *b = right;
  return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : a->placement - b->placement;
}

static void sort_by_cost(const tb_chooser *chooser, const tb_view *view, int32_t *moves, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    chooser->sorted[i] =
        (tb_costed_move){chooser->order.cost(&view->state, moves[i], chooser->data), moves[i]};
    if (isnan(chooser->sorted[i].cost))
      refuse_order(chooser, view->walk->run, "gave a cost that is not a number");
  }
  qsort(chooser->sorted, (size_t)count, sizeof *chooser->sorted, cheapest_first);
  for (int32_t i = 0; i < count; i++)
    moves[i] = chooser->sorted[i].placement;
}

tb_branch tb_choose_branch(const tb_chooser *chooser, const tb_view *view) {
  const tb_walk *walk = view->walk;
  int32_t cell = chooser->order.cell ? chooser->order.cell(&view->state, chooser->data) : walk->first_open;
  if (cell < 0 || cell >= view->space.cell_count || !tb_has_cell(walk->open, cell))
    refuse_order(chooser, walk->run, "chose a cell that is not open");
  int32_t first = walk->depth > 0 ? walk->path[walk->depth - 1].end : 0, end = first;
  TB_FOR_EACH_ID (placement, view->placements->over[cell])
    if (tb_is_live(&view->state, placement))
      chooser->choices[end++] = placement;
  if (chooser->order.cost)
    sort_by_cost(chooser, view, chooser->choices + first, end - first);
  return (tb_branch){.first_open = walk->first_open, .cell = cell, .choice = first, .end = end};
}
