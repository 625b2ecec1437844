#define SLICE_WORDS 2
#define KERNEL_TARGET
#define HAS_ANY_LANE(lanes) (((lanes)[0] | (lanes)[1]) != 0)
#define EXPANSION tb_expand_portably
#include "engines/bitslice/kernel.h"
