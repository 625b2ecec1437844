/* Dead ends, on any cover: an item that must still be used, and whose every option clashes with the key.
 *
 * The bits that an option clashes with only ever come on, so an option that is out stays out. Leaving some of
 * those bits out of the test keeps more options in, which is always sound. */
#ifndef TB_ENGINES_COUNT_SLOTS_WATCH_H
#define TB_ENGINES_COUNT_SLOTS_WATCH_H

#include "engines/count/list.h"
#include "engines/count/slots/slot_moves.h"

/* An item's hopes are what its options of later ranks clash with, as keys. None lies within another. */
typedef struct tb_watched_item {
  const tb_field *field; /* its guard says that it needs no more */
  int32_t first_hope, hope_count;
} tb_watched_item;

typedef struct tb_watch {
  TB_LIST(tb_watched_item) items;
  tb_words hopes;
  int32_t *option_ranks; /* by option: 1 more than its rank, or 0 */
  int32_t *needed;       /* the items that can be watched, by their last ranks */
  int32_t needed_count, first_needed;
  tb_words clashes, kept;
  tb_numbers tallies;
} tb_watch;

/* Lists the items that the moves of this rank could leave without hope, the soonest due first. It stops at
 * about so many hopes, or so much work. Returns its work. Ranks must rise from call to call. */
uint64_t tb_watch_rank(tb_watch *watch, const tb_slot_moves *moves, int32_t rank, int32_t most_hopes,
                       uint64_t most_work);
void tb_watch_free(tb_run *run, tb_watch *watch);

#endif
