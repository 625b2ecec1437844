/* On a long, narrow part the gap between prices and packings grows with the length, but a frontier has few
 * states. So one sweep that drops none of them settles it, in linear time. */
#ifndef TB_ENGINES_PACK_STRIPS_H
#define TB_ENGINES_PACK_STRIPS_H

#include "engines/pack/prices.h"

/* If the part is a strip, tries such a sweep. It ends soon after the beam first overflows. */
void tb_pack_sweep_strip(const pack_prices *prices, int32_t beam);

#endif
