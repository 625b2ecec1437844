/* A bag is a choice of pieces: so many copies of each kind. If it fits on a board, so does any part of it. */
#ifndef TB_ENGINES_BAGS_BAG_H
#define TB_ENGINES_BAGS_BAG_H

#include "engines/engine.h"

typedef struct bag_kind {
  int32_t index; /* in the cover */
  int32_t size, worth;
  int32_t most; /* copies that there are, and that the board has cells for */
} bag_kind;

/* What bags are drawn from. */
typedef struct bag_stock {
  tb_task *task;
  bag_kind *kinds; /* the largest first */
  int32_t kind_count;
} bag_stock;

typedef struct tb_bag {
  struct tb_bag *next; /* in a list */
  int64_t worth;
  int32_t cells;
  uint64_t kinds;   /* bit k % 64 for each kind k that it has, which settles most comparisons */
  uint64_t effort;  /* the work to give to the next attempt at it */
  int32_t copies[]; /* in the order of the stock */
} tb_bag;

/* The kinds of the task's cover that have a stencil. */
bag_stock tb_bag_stock(tb_task *task);

/* An empty bag, or a copy of one that is in no list. NULL without memory. */
tb_bag *tb_bag_new(const bag_stock *stock, const tb_bag *original);
/* Works out the rest of a bag from its copies. */
void tb_bag_add_up(const bag_stock *stock, tb_bag *bag);

/* Whether some bag of the list is a part of this one, or has this one as a part. */
bool tb_bag_holds_one_of(const bag_stock *stock, const tb_bag *bag, const tb_bag *list);
bool tb_bag_is_in_one_of(const bag_stock *stock, const tb_bag *bag, const tb_bag *list);
/* Puts a copy at the head of the list, if there is memory for it. */
void tb_bag_remember(const bag_stock *stock, const tb_bag *bag, tb_bag **list);

#endif
