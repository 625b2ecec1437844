/* Bags in falling order of worth. A table gives the most that the kinds from each one on are worth on so many
 * cells, whatever their shape. With that as its estimate, a best-first search settles one kind after another.
 */
#ifndef TB_ENGINES_BAGS_KNAPSACK_H
#define TB_ENGINES_BAGS_KNAPSACK_H

#include "engines/bags/bag.h"

typedef struct bag_knapsack {
  const bag_stock *stock;
  int32_t cells;       /* no bag has more */
  int32_t columns;     /* just 1, for any cells, if the board has cells for all the pieces */
  int64_t *most_worth; /* by kind, and then by cells; NULL if it would be too large */
} bag_knapsack;

/* The work that its table takes. */
uint64_t tb_knapsack_work(const bag_stock *stock);
void tb_knapsack_open(bag_knapsack *knapsack, const bag_stock *stock);

typedef struct bag_queue {
  const bag_knapsack *knapsack;
  struct bag_choice *choices;
  int32_t *heap; /* of the choices that are still to be followed up */
  int32_t choice_count, heap_count, capacity;
  tb_bag *bag; /* the one that came last */
} bag_queue;

typedef enum bag_progress {
  BAG_FOUND,
  BAG_UNDER_WAY,
  BAG_NONE, /* is left, or there is no memory to go on */
} bag_progress;

/* Starts, or starts again, with the bags of at most so many cells. False without memory. */
bool tb_bag_queue_start(bag_queue *queue, const bag_knapsack *knapsack, int32_t cells);
/* One step toward the next bag. It drops for good those that are not worth more than `to_beat`, or that hold
 * one of the `misfits`. */
bag_progress tb_bag_queue_step(bag_queue *queue, int64_t to_beat, const tb_bag *misfits);
/* No bag that is still to come is worth more. */
int64_t tb_bag_queue_bound(const bag_queue *queue);

#endif
