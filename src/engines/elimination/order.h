/* The order in which cells are eliminated: always one with the fewest neighbours. Two items are neighbours if
 * an option has both, or once a cell next to both is gone. Only items that are used at most once take part.
 */
#ifndef TB_ENGINES_ELIMINATION_ORDER_H
#define TB_ENGINES_ELIMINATION_ORDER_H

#include "cover/lists.h"
#include "engines/engine.h"
#include "runtime/queue.h"

typedef struct tb_neighbour_list {
  int32_t *items, count, room;
} tb_neighbour_list;

typedef struct tb_elimination_order {
  tb_task *task;
  const tb_matrix *matrix;
  int32_t *turns;                /* by cell that is gone: how many went before it */
  int32_t *cells;                /* by turn */
  int32_t gone, listed;          /* cells; the second have their neighbours found */
  int32_t width;                 /* the most neighbours that a cell had when it went, and 1 for itself */
  tb_neighbour_list *neighbours; /* by cell */
  tb_priority_queue queue;
  int32_t *marks, mark; /* by item */
  int32_t *found;       /* scratch space */
  uint64_t bytes;
} tb_elimination_order;

tb_elimination_order tb_elimination_order_new(tb_task *task, const tb_matrix *matrix);
/* It gives up once the width would pass `most_width`, or memory is short. */
tb_outcome tb_extend_elimination_order(tb_elimination_order *order, int32_t most_width, uint64_t until);
void tb_elimination_order_free(tb_elimination_order *order);

static inline bool tb_is_used_once(const tb_matrix *matrix, int32_t item) {
  return matrix->ranges[item].most == 1;
}

#endif
