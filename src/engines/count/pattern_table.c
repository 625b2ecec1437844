#include "engines/count/pattern_table.h"

#include "engines/count/pockets.h"
#include "runtime/cpu.h"

void tb_add_pattern(tb_patterns *all, uint64_t clear, uint64_t set) {
  uint64_t pattern = UINT64_C(1) << all->count++;
  for (; clear; clear &= clear - 1)
    all->need_clear[tb_lowest_bit(clear)] |= pattern;
  for (; set; set &= set - 1)
    all->need_set[tb_lowest_bit(set)] |= pattern;
}

void tb_tabulate_patterns(tb_pattern_table *table, const tb_patterns *all, int32_t key_bits) {
  table->bytes = key_bits > 32 ? 8 : 4;
  for (int32_t byte = 0; byte < table->bytes; byte++) {
    uint64_t *allowed = table->allowed[byte];
    allowed[0] = all->count == 64 ? UINT64_MAX : (UINT64_C(1) << all->count) - 1;
    for (int32_t bit = 0; bit < 8 && 8 * byte + bit < key_bits; bit++) {
      uint64_t if_set = ~all->need_clear[8 * byte + bit], if_clear = ~all->need_set[8 * byte + bit];
      for (int32_t value = 0; value < 1 << bit; value++) {
        allowed[value + (1 << bit)] = allowed[value] & if_set;
        allowed[value] &= if_clear;
      }
    }
  }
}

static void tabulate_moves(tb_pattern_table *table, const tb_key_moves *moves, int32_t first) {
  tb_patterns all = {0};
  for (int32_t i = first; i < moves->count && i < first + TB_TABLE_PATTERNS; i++)
    tb_add_pattern(&all, moves->list[i].clash, 0);
  tb_tabulate_patterns(table, &all, moves->key_bits);
}

static void tabulate_dead_ends(tb_pattern_table *table, const tb_key_moves *moves, const tb_pin *pin,
                               int32_t rank) {
  tb_patterns all = {0};
  /* The pinned piece is still unused after its last chance. */
  if (pin->kind >= 0 && rank >= pin->last_rank && moves->counters[pin->kind].word == 0)
    tb_add_pattern(&all, moves->counters[pin->kind].clash, 0);
  /* Where there are gaps, a pocket also needs their guard, which must be in view. */
  int32_t gap_kind = moves->order->cover->gap_kind;
  uint64_t no_gap_left =
      gap_kind >= 0 && moves->counters[gap_kind].word == 0 ? moves->counters[gap_kind].clash : 0;
  tb_pocket pockets[TB_TABLE_PATTERNS];
  int32_t count = 0;
  if (gap_kind < 0 || no_gap_left)
    count = tb_list_pockets(moves->order, rank, pockets, TB_TABLE_PATTERNS - all.count);
  for (int32_t i = 0; i < count; i++)
    tb_add_pattern(&all, pockets[i].cells, pockets[i].rim | no_gap_left);
  tb_tabulate_patterns(table, &all, moves->key_bits);
}

void tb_tabulate_rank(tb_rank_tables *tables, const tb_key_moves *moves, const tb_pin *pin, int32_t rank) {
  tabulate_dead_ends(&tables->dead_ends, moves, pin, rank);
  for (int32_t first = 0; first < moves->count; first += TB_TABLE_PATTERNS) {
    tabulate_moves(&tables->open_moves[first / TB_TABLE_PATTERNS], moves, first);
    tb_checkpoint(moves->order->cover->run, sizeof(tb_pattern_table));
  }
}
