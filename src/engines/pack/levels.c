/* The windows of a vast part, by level: from small and quick to large and thorough. */
#include "engines/pack/windows.h"

enum {
  FIRST_MARGIN = 2, /* one more with each level */
  WIDEST_MARGIN = 18,
  WIDE_PERCENT = 140, /* of the narrow side */
  FIRST_BEAM = 16,
  BEAM_A_LEVEL = 5, /* more windows gain more than wider beams do */
  MOST_BEAM = 1 << 12,
  UNPRICED_LEVELS = 16, /* at which the relaxation would take longer than it saves */
};

pack_window_size tb_pack_window_size(pack_board *board, int32_t level) {
  int32_t margin = TB_MIN(FIRST_MARGIN + level, WIDEST_MARGIN);
  int32_t narrow = 2 * tb_pack_longest_side(board) + margin + tb_pack_random_below(board, 3);
  return (pack_window_size){.margin = margin, .narrow = narrow, .wide = narrow * WIDE_PERCENT / 100};
}

pack_effort tb_pack_effort(int32_t level) {
  return (pack_effort){.beam = TB_MIN(FIRST_BEAM + BEAM_A_LEVEL * level, MOST_BEAM),
                       .is_priced = level >= UNPRICED_LEVELS};
}
