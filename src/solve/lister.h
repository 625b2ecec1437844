/* Listing the tilings of an instance, so that the first come about as fast as `tile` finds one. */
#ifndef TB_SOLVE_LISTER_H
#define TB_SOLVE_LISTER_H

#include "engines/count/listing.h"
#include "solve/window.h"

/* What must be freed however the run ends. It starts zeroed. */
typedef struct tb_lister_store {
  tb_tiling_set seen;
  tb_window window;
} tb_lister_store;

/* Hands each tiling to the receiver once. */
void tb_list_all(tb_run *run, const tb_instance *instance, tb_lister_store *store,
                 tb_tiling_receiver *receiver, void *context);
void tb_lister_store_free(tb_lister_store *store);

#endif
