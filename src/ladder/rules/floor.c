/* Sound because any frame holds both boxes, and the cells of both figures side by side. Once the best frame
 * is as small as that, no offset can beat it. */
#include "ladder/rules/rules.h"
#include "runtime/numbers.h"

static int64_t least_area(const tb_pair *pair, void *data) {
  (void)data;
  int64_t cells = (int64_t)tb_grid_count(&pair->fixed) + tb_grid_count(&pair->moving[0]), least = INT64_MAX;
  for (int32_t i = 0; i < pair->turn_count; i++) {
    const tb_grid *fixed = &pair->fixed, *moving = &pair->moving[i];
    for (int64_t height = TB_MAX(fixed->height, moving->height); height <= fixed->height + moving->height;
         height++) {
      int64_t width = TB_MAX(TB_MAX(fixed->width, moving->width), (cells + height - 1) / height);
      least = TB_MIN(least, height * width);
    }
  }
  return least;
}

const tb_rule tb_rule_floor = {.name = "floor",
                               .summary =
                                   "stop once the frame is as small as the figures' boxes and cells allow",
                               .least_area = least_area};
