/* The cover of an instance that lists its options. */
#ifndef TB_COVER_LISTED_H
#define TB_COVER_LISTED_H

#include "cover/cover.h"

const tb_cover *tb_listed_cover(tb_run *run, const tb_instance *instance);

#endif
