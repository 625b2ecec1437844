/* A kind is needless in a packing if it contains an unlimited kind that is worth no less: that one can take
 * its place anywhere. So where pieces are counted, dominoes make every larger polyomino needless. */
#ifndef TB_SOLVE_NEEDLESS_KINDS_H
#define TB_SOLVE_NEEDLESS_KINDS_H

#include "cover/cover.h"

/* The cover, or on a grid one like it in which needless kinds have no copies. The best worth is the same. */
const tb_cover *tb_drop_needless_kinds(const tb_cover *grid);

#endif
