/* The idea of ../pin.h, on any cover: of the options of an item that is used at most once, one of each orbit
 * is enough, under the symmetries that keep the item. It is weighted by the size of its orbit. */
#ifndef TB_ENGINES_COUNT_SLOTS_PINNING_H
#define TB_ENGINES_COUNT_SLOTS_PINNING_H

#include "cover/automorphisms.h"
#include "engines/count/slots/fields.h"

/* Whether some item could be worth pinning, if the cover has symmetries. */
bool tb_may_pin(const tb_fields *fields);
/* The item whose options shrink the most, or -1. */
int32_t tb_item_to_pin(const tb_fields *fields, const tb_automorphisms *group);
/* New weights for a sweep of these cells. Each orbit keeps the option that the sweep meets first. */
uint32_t *tb_pinned_weights(const tb_sweep_input *input, const tb_automorphisms *group, int32_t item);

#endif
