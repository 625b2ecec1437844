/* Probing lays an option on trial. If the moves that this forces starve an item, no tiling has the option. */
#ifndef TB_ENGINES_DEDUCE_PROBING_H
#define TB_ENGINES_DEDUCE_PROBING_H

#include "engines/deduce/ledger.h"

enum { TB_PROBE_CLASSES = 32 };

/* Items wait for their options to be probed, in stacks by about how many options they had to spare. */
typedef struct tb_prober {
  tb_ledger *ledger;
  int32_t tops[TB_PROBE_CLASSES];
  int32_t *below;       /* by item that waits: the next in its stack */
  bool *waits;          /* by item */
  int32_t *passed_at;   /* by option: 1 more than the ledger's length when it last passed a probe */
  int32_t seen_length;  /* of the ledger, up to which items were made to wait */
  int32_t round_length; /* of the ledger when all items last were */
  uint64_t idle_work;   /* since an option was last ruled out */
} tb_prober;

tb_prober tb_prober_new(tb_ledger *ledger);
void tb_prober_free(tb_prober *prober);

/* The ledger must be at level 0. It has finished once no probe would fail, or the ledger has a starved item.
 */
tb_outcome tb_probe(tb_prober *prober, uint64_t until);

#endif
