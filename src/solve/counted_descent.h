/* Numbers the tilings of a small puzzle with limited pieces, by counting what each move leaves. */
#ifndef TB_SOLVE_COUNTED_DESCENT_H
#define TB_SOLVE_COUNTED_DESCENT_H

#include "engines/count/dlx_numbers.h"

/* NULL unless the puzzle suits it, which depends on nothing else. It lasts as long as the run. */
tb_tiling_finder *tb_counted_descent(const tb_cover *cover);

#endif
