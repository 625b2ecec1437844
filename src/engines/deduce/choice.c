#include "engines/deduce/choice.h"

#include "runtime/heap.h"

enum { STEPS_A_MOVE = 12 /* in the queue */, NOISE = 8 /* rivals that a salt may add to an option */ };

static const float BLAME_GROWTH = 1.1F, FIRST_BLAME = 1000, MOST_BLAME = 1e30F, LEAST_BLAME = 1;
static const float LEAST_MARGIN =
    1.1F; /* the last cells leave no choice of kind, so the least must be met sooner */

static float priority_of(const tb_choice_maker *maker, int32_t item) {
  return maker->blames[item] / (float)TB_MAX(maker->ledger->tallies[item].spare, 1);
}

static void raise_priority(tb_choice_maker *maker, int32_t item) {
  float priority = priority_of(maker, item);
  if (priority <= tb_queue_priority(&maker->queue, item))
    return;
  tb_queue_put(&maker->queue, item, priority);
  maker->ledger->steps += STEPS_A_MOVE;
}

tb_choice_maker tb_choice_maker_new(tb_ledger *ledger) {
  tb_run *run = ledger->task->run;
  int32_t items = ledger->matrix.over.count;
  tb_choice_maker maker = {.ledger = ledger, .next_blame = FIRST_BLAME, .random = ledger->task->salt};
  maker.blames = TB_NEW(run, float, items);
  maker.queue = tb_queue_new(run, items);
  maker.is_in_target = TB_NEW(run, bool, ledger->matrix.options.count);
  maker.queued_length = ledger->length;
  for (int32_t item = 0; item < items; item++) {
    maker.blames[item] = LEAST_BLAME;
    raise_priority(&maker, item);
    tb_checkpoint(run, STEPS_A_MOVE);
  }
  return maker;
}

void tb_choice_maker_free(tb_choice_maker *maker) {
  tb_run *run = maker->ledger->task->run;
  tb_queue_free(run, &maker->queue);
  TB_FREE_ALL(run, maker->blames, maker->is_in_target);
}

/* A priority that has fallen is put right only when its item comes first. */
static int32_t next_item(tb_choice_maker *maker) {
  tb_ledger *ledger = maker->ledger;
  for (; maker->queued_length < ledger->length; maker->queued_length++)
    TB_FOR_EACH_IN (item, &ledger->matrix.options, ledger->options[maker->queued_length]) {
      ledger->steps++;
      if (ledger->tallies[*item].spare > 0)
        raise_priority(maker, *item);
    }
  while (maker->queue.length > 0) {
    tb_queued first = tb_queue_first(&maker->queue);
    ledger->steps += 2 * STEPS_A_MOVE;
    if (tb_ledger_need(ledger, first.number) <= 0)
      tb_queue_remove(&maker->queue, first.number);
    else if (priority_of(maker, first.number) < first.priority)
      tb_queue_put(&maker->queue, first.number, priority_of(maker, first.number));
    else
      return first.number;
  }
  return TB_NO_ITEM;
}

/* The copies of the option's kind that are laid, less its share of what is filled. So all kinds last to the
 * end.
 */
static float copies_ahead(const tb_ledger *ledger, int32_t option, const tb_stencil *stencil) {
  if (ledger->task->cover->kinds[stencil->kind].copies <= 0)
    return 0;
  int32_t kind = tb_list(&ledger->matrix.options, option)[stencil->size];
  tb_item range = ledger->matrix.ranges[kind];
  float filled = (float)ledger->length / (float)ledger->matrix.options.count;
  float behind = filled * LEAST_MARGIN * (float)range.least - (float)ledger->tallies[kind].laid;
  float ahead = (float)ledger->tallies[kind].laid - filled * (float)range.most;
  return ahead > 0 ? ahead : -TB_MAX(behind, 0);
}

/* Its rivals for each of its cells, so that size does not count. */
static float cost_of(tb_choice_maker *maker, int32_t option) {
  tb_ledger *ledger = maker->ledger;
  const tb_stencil *stencil = &ledger->task->cover->stencils[ledger->matrix.moves[option].stencil];
  int32_t size = stencil->size;
  const int32_t *cells = tb_list(&ledger->matrix.options, option);
  int64_t rivals = maker->random ? tb_random_below(&maker->random, NOISE * size) : 0;
  for (int32_t i = 0; i < size; i++)
    rivals += ledger->tallies[cells[i]].spare;
  ledger->steps += (uint64_t)size;
  return (float)rivals / (float)size + copies_ahead(ledger, option, stencil);
}

int32_t tb_next_choice(tb_choice_maker *maker) {
  const tb_ledger *ledger = maker->ledger;
  int32_t item = next_item(maker), best = TB_NO_OPTION;
  if (item == TB_NO_ITEM)
    return TB_NO_OPTION;
  float least = 0;
  TB_FOR_EACH_IN (option, &ledger->matrix.over, item) {
    if (ledger->fates[*option] != TB_OPEN)
      continue;
    if (maker->is_in_target[*option])
      return *option;
    float cost = cost_of(maker, *option);
    if (best == TB_NO_OPTION || cost < least) {
      best = *option;
      least = cost;
    }
  }
  return best;
}

void tb_offer_target(tb_choice_maker *maker, int32_t length) {
  const tb_ledger *ledger = maker->ledger;
  if (length <= maker->target_length)
    return;
  maker->target_length = length;
  for (; maker->copied_length < length; maker->copied_length++) {
    int32_t option = ledger->options[maker->copied_length];
    maker->is_in_target[option] = ledger->fates[option] == TB_LAID;
  }
}

static void scale_blames_down(tb_choice_maker *maker) {
  int32_t items = maker->ledger->matrix.over.count;
  for (int32_t item = 0; item < items; item++)
    maker->blames[item] = TB_MAX(maker->blames[item] / MOST_BLAME * FIRST_BLAME, LEAST_BLAME);
  maker->next_blame = FIRST_BLAME;
  maker->ledger->steps += (uint64_t)items;
}

void tb_blame(tb_choice_maker *maker, const int32_t *items, int32_t count) {
  for (const int32_t *item = items; item < items + count; item++) {
    maker->blames[*item] += maker->next_blame;
    raise_priority(maker, *item);
  }
  maker->next_blame *= BLAME_GROWTH;
  if (maker->next_blame > MOST_BLAME)
    scale_blames_down(maker);
}

/* An item that a piece leaves may have left the queue. Its priority is too high for now, which does no harm.
 */
void tb_prepare_undo(tb_choice_maker *maker, int32_t level) {
  const tb_ledger *ledger = maker->ledger;
  if (level >= ledger->level)
    return;
  int32_t start = ledger->level_starts[level + 1];
  for (const int32_t *option = ledger->options + start; option < ledger->options + maker->queued_length;
       option++)
    if (ledger->fates[*option] == TB_LAID)
      TB_FOR_EACH_IN (item, &ledger->matrix.options, *option)
        raise_priority(maker, *item);
  maker->queued_length = TB_MIN(maker->queued_length, start);
  maker->copied_length = TB_MIN(maker->copied_length, start);
}
