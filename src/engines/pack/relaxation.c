/* The primal-dual hybrid gradient method, with the diagonal steps of Pock and Chambolle and the reflected
 * Halpern iteration of Lu and Yang. Sums are taken in one fixed order, so every CPU gets the same bits. */
#include "engines/pack/relaxation.h"

#include "runtime/cpu.h"
#include <stdlib.h>
#include <string.h>

enum { LANES = 8 };
/* Fractions take steps this much longer than the usual, and prices this much shorter. With more, the
 * fractions settle sooner and the prices later. */
static const float BALANCE = 2;

/* Lists of like length, LANES at a time and interleaved, so that the sums of a block advance together. */
typedef struct pack_lp_side {
  int32_t blocks;
  int32_t *places;  /* by list: its place in the arrays below */
  int32_t *lengths; /* by block */
  int32_t *items;   /* places on the other side; padding points at a value that stays 0 */
  float *value, *start, *stepped, *reflected, *step, *target;
} pack_lp_side;

void tb_pack_relax(pack_relaxation *relaxation, const pack_set_packing *sets) {
  *relaxation =
      (pack_relaxation){.sets = sets, .lasting = {.board = sets->board}, .arena = {.board = sets->board}};
  const tb_lists *on_cell = &sets->matrix.over;
  tb_lists *rows = &relaxation->rows;
  *rows = tb_pack_lists(&relaxation->arena, sets->cap_count + on_cell->count,
                        tb_lists_total(on_cell) + sets->count);
  for (int32_t cap = 0; cap < sets->cap_count; cap++) {
    int32_t end = tb_lists_total(rows);
    for (int32_t p = 0; p < sets->count; p++)
      if (sets->cap_of[p] == cap)
        rows->items[end++] = p;
    rows->starts[++rows->count] = end;
    tb_pack_spend(sets->board, (uint64_t)sets->count);
  }
  relaxation->prices = PACK_TAKE(&relaxation->arena, float, sets->cap_count + on_cell->count);
  for (int32_t cell = 0; cell < on_cell->count; cell++) {
    float price = 0;
    TB_FOR_EACH_IN (p, on_cell, cell) {
      int32_t size = tb_list_length(&sets->matrix.options, *p);
      price = TB_MAX(price, (float)sets->matrix.worths[*p] / (float)size);
    }
    relaxation->prices[rows->count] = price / (float)sets->heaviest;
    if (tb_list_length(on_cell, cell) > 0)
      tb_lists_append(rows, tb_list(on_cell, cell), tb_list_length(on_cell, cell));
    tb_pack_spend(sets->board, WORK_RELAX_ITEM * (uint64_t)tb_list_length(on_cell, cell));
  }
  relaxation->fixed_rows = rows->count;
  relaxation->columns = tb_pack_invert(&relaxation->arena, rows, sets->count);
  relaxation->fractions = PACK_TAKE(&relaxation->lasting, float, sets->count);
}

void tb_pack_relaxation_free(pack_relaxation *relaxation) {
  tb_pack_release(&relaxation->arena);
  tb_pack_release(&relaxation->lasting);
}

static pack_lp_side sort_by_length(pack_arena *arena, const tb_lists *lists, const float *values) {
  int32_t blocks = (lists->count + LANES - 1) / LANES, size = (blocks + 1) * LANES, longest = 0;
  float *arrays = PACK_TAKE(arena, float, 6 * (size_t)size);
  pack_lp_side made = {.blocks = blocks,
                       .places = PACK_TAKE(arena, int32_t, lists->count),
                       .lengths = PACK_TAKE(arena, int32_t, blocks),
                       .value = arrays,
                       .start = arrays + size,
                       .stepped = arrays + 2 * size,
                       .reflected = arrays + 3 * size,
                       .step = arrays + 4 * size,
                       .target = arrays + 5 * size};
  for (int32_t i = 0; i < lists->count; i++)
    longest = TB_MAX(longest, tb_list_length(lists, i));
  int32_t *next = PACK_TAKE(arena, int32_t, longest + 2);
  for (int32_t i = 0; i < lists->count; i++)
    next[tb_list_length(lists, i) + 1]++;
  for (int32_t length = 0; length < longest; length++)
    next[length + 1] += next[length];
  for (int32_t i = 0; i < lists->count; i++) {
    int32_t length = tb_list_length(lists, i);
    int32_t place = next[length]++;
    made.places[i] = place;
    made.lengths[place / LANES] = TB_MAX(made.lengths[place / LANES], length);
    made.value[place] = made.start[place] = made.reflected[place] = values[i];
    made.step[place] = 1 / (float)TB_MAX(length, 1);
    made.target[place] = 1;
  }
  tb_pack_spend(arena->board, WORK_SORT_LIST * (uint64_t)lists->count);
  return made;
}

static void interleave(pack_arena *arena, pack_lp_side *own, const tb_lists *lists,
                       const pack_lp_side *other) {
  int32_t *starts = PACK_TAKE(arena, int32_t, own->blocks + 1);
  for (int32_t block = 0; block < own->blocks; block++)
    starts[block + 1] = starts[block] + own->lengths[block] * LANES;
  own->items = PACK_TAKE(arena, int32_t, starts[own->blocks]);
  for (int32_t i = 0, padding = other->blocks * LANES, end = starts[own->blocks]; i < end; i++)
    own->items[i] = padding;
  tb_pack_spend(arena->board, (uint64_t)starts[own->blocks] / PADDING_ITEMS_A_WORK);
  for (int32_t i = 0; i < lists->count; i++) {
    int32_t at = starts[own->places[i] / LANES] + own->places[i] % LANES;
    TB_FOR_EACH_IN (item, lists, i) {
      own->items[at] = other->places[*item];
      at += LANES;
    }
    if (i % PACK_LISTS_A_CHARGE == 0)
      tb_pack_spend(arena->board,
                    (uint64_t)tb_list_length(lists, i) * PACK_LISTS_A_CHARGE * WORK_SCATTER_ITEM);
  }
}

typedef float pack_floats __attribute__((vector_size(4 * LANES)));
typedef int32_t pack_float_bits __attribute__((vector_size(4 * LANES)));

/* One projected gradient step, then a move toward its reflection that `pull` holds near the start. */
TB_KERNEL void advance_kernel(const pack_lp_side *own, const float *seen, float pull) {
  const int32_t *items = own->items;
  for (int32_t block = 0; block < own->blocks; block++) {
    pack_floats sum = {0};
    for (int32_t left = own->lengths[block]; left > 0; left--, items += LANES)
      sum += (pack_floats){seen[items[0]], seen[items[1]], seen[items[2]], seen[items[3]],
                           seen[items[4]], seen[items[5]], seen[items[6]], seen[items[7]]};
    pack_floats value = ((pack_floats *)own->value)[block];
    pack_floats stepped =
        value + ((pack_floats *)own->step)[block] * (sum - ((pack_floats *)own->target)[block]);
    stepped = (pack_floats)((pack_float_bits)stepped & ~((pack_float_bits)stepped >> 31)); /* 0 if negative */
    pack_floats reflected = stepped + stepped - value;
    ((pack_floats *)own->stepped)[block] = stepped;
    ((pack_floats *)own->reflected)[block] = reflected;
    ((pack_floats *)own->value)[block] = reflected + pull * (((pack_floats *)own->start)[block] - reflected);
  }
}
TB_DISPATCH_VOID(advance, (const pack_lp_side *own, const float *seen, float pull), (own, seen, pull))

void tb_pack_iterate(pack_relaxation *relaxation, int32_t iterations) {
  const pack_set_packing *sets = relaxation->sets;
  pack_arena scratch = {.board = sets->board};
  pack_lp_side fractions = sort_by_length(&scratch, &relaxation->columns, relaxation->fractions);
  pack_lp_side prices = sort_by_length(&scratch, &relaxation->rows, relaxation->prices);
  interleave(&scratch, &fractions, &relaxation->columns, &prices);
  interleave(&scratch, &prices, &relaxation->rows, &fractions);
  for (int32_t p = 0; p < sets->count; p++) {
    fractions.step[fractions.places[p]] *= -BALANCE;
    fractions.target[fractions.places[p]] = (float)sets->matrix.worths[p] / (float)sets->heaviest;
  }
  for (int32_t row = 0; row < relaxation->rows.count; row++)
    prices.step[prices.places[row]] /= BALANCE;
  for (int32_t cap = 0; cap < sets->cap_count; cap++)
    prices.target[prices.places[cap]] = (float)sets->caps[cap];
  for (int32_t i = 0; i < iterations; i++) {
    advance(&fractions, prices.value, 1 / (float)(i + 2));
    tb_pack_spend(sets->board, (uint64_t)tb_lists_total(&relaxation->rows) / ITERATION_ITEMS_A_WORK);
    advance(&prices, fractions.reflected, 1 / (float)(i + 2));
    tb_pack_spend(sets->board, (uint64_t)tb_lists_total(&relaxation->rows) / ITERATION_ITEMS_A_WORK);
  }
  for (int32_t p = 0; p < sets->count; p++)
    relaxation->fractions[p] = fractions.stepped[fractions.places[p]];
  for (int32_t row = 0; row < relaxation->rows.count; row++)
    relaxation->prices[row] = prices.stepped[prices.places[row]];
  tb_pack_release(&scratch);
}
