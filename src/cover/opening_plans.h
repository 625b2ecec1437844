/* The choice of the items that an opening covers next. */
#ifndef TB_COVER_OPENING_PLANS_H
#define TB_COVER_OPENING_PLANS_H

#include "cover/draft.h"

/* As tb_plan_openings, for the solutions that contain the draft. */
int32_t tb_plan_draft(tb_draft *draft, int32_t most_openings, tb_opening_plan *plans, int32_t room);

#endif
