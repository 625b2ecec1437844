/* The cover of a puzzle on any lattice, which may wrap and have optional cells. It lists every placement. */
#ifndef TB_COVER_LATTICE_H
#define TB_COVER_LATTICE_H

#include "cover/cover.h"

/* tb_cover_new. Cells come in reading order, or with any turn but 0 along the longest side first. */
const tb_cover *tb_lattice_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe);

#endif
