/* An exact cover problem as sparse sets, which Knuth calls dancing cells (TAOCP 7.2.2.3), in his words: an
 * item is a column of the matrix, and an option is a row.
 *
 * A set is the first so many entries of an array. Removing one swaps it to just past the end, so setting a
 * size back undoes any number of removals. */
#ifndef TB_ENGINES_COUNT_DANCING_CELLS_H
#define TB_ENGINES_COUNT_DANCING_CELLS_H

#include "cover/cover.h"

typedef struct {
  int32_t first, end; /* its live options are those of slots[first] to slots[end - 1] */
  int32_t needed;     /* how many of them must still be chosen; below 0 once optional ones are */
  int32_t saved_end;  /* at the last tb_save_sizes that is not undone */
} tb_item_set;

/* A 1 of the matrix. */
typedef struct {
  int32_t item, slot;
} tb_item_entry;

typedef struct {
  int32_t item, saved_end;
} tb_saved_size;

typedef struct {
  tb_matrix matrix; /* its options, with their colours and moves */
  tb_item_set *items;
  int32_t *optional; /* by item: how many more options than it needs it may have */
  tb_item_entry *entries;
  int32_t *option_of;                              /* by entry */
  int32_t *slots;                                  /* entries, item by item */
  int32_t *active, *place_in_active, active_count; /* the items that are not yet covered */
  tb_saved_size *trail;                            /* what each save replaced */
  int32_t trail_length;
  uint64_t hidden; /* options, at most: a measure of work */
} tb_dancing_cells;

tb_dancing_cells tb_dancing_cells_new(const tb_cover *cover);
void tb_dancing_cells_free(tb_run *run, tb_dancing_cells *dance);

TB_KERNEL void tb_deactivate(tb_dancing_cells *dance, int32_t item) {
  int32_t place = dance->place_in_active[item], last = dance->active[--dance->active_count];
  dance->active[place] = last;
  dance->place_in_active[last] = place;
  dance->active[dance->active_count] = item;
  dance->place_in_active[item] = dance->active_count;
}

/* Takes the option out of all its items. False if that leaves one with fewer than it needs. */
TB_KERNEL bool tb_hide_option(const tb_dancing_cells *dance, int32_t option) {
  tb_item_entry *restrict entries = dance->entries;
  int32_t *restrict slots = dance->slots;
  int32_t shortfall = 0;
  for (int32_t entry = dance->matrix.options.starts[option], end = dance->matrix.options.starts[option + 1];
       entry < end; entry++) {
    tb_item_set *item = &dance->items[entries[entry].item];
    int32_t slot = entries[entry].slot, last_slot = --item->end, last = slots[last_slot];
    shortfall |= last_slot - item->first - item->needed;
    slots[slot] = last;
    entries[last].slot = slot;
    slots[last_slot] = entry;
    entries[entry].slot = last_slot;
  }
  return shortfall >= 0;
}

/* Hides all the item's options, which stay in their slots. It gives up, with false, once any item is short.
 */
TB_KERNEL bool tb_hide_options_of(tb_dancing_cells *dance, int32_t item, bool gives_up) {
  dance->hidden += (uint64_t)(dance->items[item].end - dance->items[item].first);
  for (int32_t slot = dance->items[item].end - 1, first = dance->items[item].first; slot >= first; slot--) {
    bool has_enough = tb_hide_option(dance, dance->option_of[dance->slots[slot]]);
    if (!has_enough && gives_up)
      return false;
  }
  return true;
}

/* Hides the item's options that do not give it this colour. It gives up, with false, once any item is short.
 */
TB_KERNEL bool tb_hide_other_colours(tb_dancing_cells *dance, int32_t item, int32_t colour) {
  dance->hidden += (uint64_t)(dance->items[item].end - dance->items[item].first);
  for (int32_t slot = dance->items[item].end - 1, first = dance->items[item].first; slot >= first; slot--) {
    int32_t entry = dance->slots[slot];
    if (dance->matrix.colours[entry] != colour && !tb_hide_option(dance, dance->option_of[entry]))
      return false;
  }
  return true;
}

/* Only sizes that have changed go on the trail, so it is never longer than the matrix. */
TB_KERNEL void tb_save_sizes(tb_dancing_cells *dance) {
  for (int32_t i = 0; i < dance->active_count; i++) {
    tb_item_set *item = &dance->items[dance->active[i]];
    dance->trail[dance->trail_length] = (tb_saved_size){dance->active[i], item->saved_end};
    dance->trail_length += item->end != item->saved_end;
    item->saved_end = item->end;
  }
}

/* Goes back to the save after which so many items were active, and the trail was so long. */
TB_KERNEL void tb_restore_sizes(tb_dancing_cells *dance, int32_t active_count, int32_t trail_length) {
  while (dance->trail_length > trail_length) {
    tb_saved_size earlier = dance->trail[--dance->trail_length];
    dance->items[earlier.item].saved_end = earlier.saved_end;
  }
  dance->active_count = active_count;
  for (int32_t i = 0; i < active_count; i++)
    dance->items[dance->active[i]].end = dance->items[dance->active[i]].saved_end;
}

#endif
