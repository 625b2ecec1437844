/* Counting up to symmetry. An opening is a few options that go together, with a weight. The count is the sum,
 * over a set of openings, of the weight times the solutions that contain the opening.
 *
 * Take some items that are used exactly once. Each solution covers them in one way, and a symmetry that maps
 * those items onto themselves maps a way onto one with as many solutions. So one way of each class will do,
 * weighted by the size of the class. No option is removed, so a search may keep its table throughout. */
#ifndef TB_COVER_OPENINGS_H
#define TB_COVER_OPENINGS_H

#include "cover/automorphisms.h"

enum { TB_MOST_PLAN_ITEMS = 8 };

/* The items that a set of openings covers first. */
typedef struct tb_opening_plan {
  int32_t items[TB_MOST_PLAN_ITEMS], item_count;
  int32_t order;   /* how many symmetries map them onto themselves */
  double openings; /* about so many classes of ways cover them */
  double cost;     /* bits of branching for each bit of symmetry that it removes */
  double reach;    /* how much an option of theirs rules out, which settles a tie */
} tb_opening_plan;

typedef struct tb_openings {
  tb_lists options;  /* by opening. One may be a dead end. With no openings at all, there is no solution. */
  uint32_t *weights; /* by opening */
} tb_openings;

/* Both add to `work`, in units of about a nanosecond. `most_openings` is held against estimates, so a set may
 * come out somewhat larger. */

/* Writes up to `room` plans, the most promising first, and returns their number: 0 if none would gain. */
int32_t tb_plan_openings(const tb_automorphisms *group, int32_t most_openings, tb_opening_plan *plans,
                         int32_t room, uint64_t *work);
/* Follows the plan. An opening that is still symmetric, and seems a large share of the search, is then split
 * in the same way, for as long as there are under `most_openings`. So 0 stops after the plan's items. */
tb_openings tb_openings_new(const tb_automorphisms *group, const tb_opening_plan *plan, int32_t most_openings,
                            uint64_t *work);
void tb_openings_free(tb_run *run, tb_openings *openings);

#endif
