#include "engines/tile/branching.h"

#include <float.h>
#include <string.h>

enum { WIDEST_SEEN_WHOLE = 96 }; /* a stride */
enum {
  WORK_A_NODE = 40,
  WORK_A_WORD = 6,
  WORK_A_CHILD = 12,
  PROBES_A_CORNER = 4, /* a corner takes as long as so many more probes, */
  VECTORS_A_WORK = 3,  /* and a probe takes 1, and 1 more for so many vectors */
};

/* Exact at powers of two, and within 0.01 between them. Unlike log2f, it is the same on every machine. */
TB_KERNEL float rough_log2(int32_t number) {
  int32_t whole = tb_bit_length((uint64_t)number / 2);
  float part = (float)number / (float)((uint32_t)1 << whole) - 1;
  return (float)whole + part + 0.34F * part * (1 - part);
}

static float gain_of(const tile_weights *weights, const tile_piece *piece) {
  float outline = weights->edge * (float)piece->perimeter + weights->vertex * (float)piece->vertices +
                  weights->notch * (float)piece->notches;
  float turns = weights->turns * rough_log2(piece->shapes.end - piece->shapes.first);
  return outline + weights->cell * (float)piece->size + turns;
}

tile_brancher tb_tile_brancher(const tile_corners *corners, tile_purpose purpose) {
  const tile_shapes *shapes = &corners->shapes;
  tb_run *run = shapes->task->run;
  int32_t options = corners->first_option[shapes->piece_count];
  tile_brancher brancher = {.weights = tb_tile_weights(shapes->task, purpose),
                            .piece_gains = TB_NEW(run, float, shapes->piece_count),
                            .logarithms = TB_NEW(run, float, options + 1),
                            .fitting = TB_NEW(run, tile_vector, 2 * corners->vectors),
                            .children = TB_NEW(run, tile_child, options),
                            .most_children = options};
  for (int32_t piece = 0; piece < shapes->piece_count; piece++)
    brancher.piece_gains[piece] = gain_of(&brancher.weights, &shapes->pieces[piece]);
  if (shapes->gap_piece >= 0)
    brancher.piece_gains[shapes->gap_piece] = brancher.weights.gap;
  for (int32_t count = 1; count <= options; count++)
    brancher.logarithms[count] = rough_log2(count);
  return brancher;
}

typedef struct {
  float cost;
  int32_t bit, facing, count;
  tile_vector *fitting, *spare;
  int32_t corners;
  float freedom; /* the logarithms of their numbers of options */
  uint64_t work;
} corner_choice;

/* At least 57 bits of a set from `start` on: with one load, where the order of bytes allows it. */
TB_KERNEL uint64_t few_bits_from(const uint64_t *set, uint32_t start) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  uint64_t bits;
  memcpy(&bits, (const char *)set + start / 8, sizeof bits);
  return bits >> start % 8;
#else
  return tb_bits_from(set, start);
#endif
}

/* Returns the number of options that fit into the corner. */
TB_KERNEL int32_t find_options(const tile_position *position, const tile_facing *facing, int32_t bit,
                               tile_vector *restrict fitting, int width) {
  const int32_t vectors = width ? width : position->corners->vectors;
  const tile_vector *rows[TILE_MOST_PROBES];
  tile_vector ruled_out[TB_MOST_FIXED_WORDS] = {0};
  const tile_vector *table = facing->ruled_out;
#pragma GCC unroll 2
  for (int32_t probe = 0; probe < facing->probe_count; probe++, table += TILE_PROBE_ROWS * vectors) {
    uint64_t blocked = ~few_bits_from(position->open, (uint32_t)(bit + facing->probes[probe]));
    const tile_vector *row = table + blocked % TILE_PROBE_ROWS * vectors;
    if (width == TB_ANY_WIDTH)
      rows[probe] = row;
    for (int32_t v = 0; v < width; v++)
      ruled_out[v] |= row[v];
  }
  int32_t count = 0;
  for (int32_t v = 0; v < vectors; v++) {
    tile_vector unfit = ruled_out[width ? v : 0];
    for (int32_t probe = 0; width == TB_ANY_WIDTH && probe < facing->probe_count; probe++)
      unfit |= rows[probe][v];
    fitting[v] = position->available[v] & facing->is_option[v] & ~unfit;
    for (int32_t i = 0; i < TILE_VECTOR_WORDS; i++)
      count += tb_popcount(fitting[v][i]);
  }
  return count;
}

TB_KERNEL float distance(const tile_brancher *brancher, const tile_shapes *shapes, int32_t bit) {
  int32_t row = (bit - shapes->margin) / shapes->stride, col = (bit - shapes->margin) % shapes->stride;
  return brancher->weights.row * (float)row + brancher->weights.column * (float)col;
}

/* Returns false if a corner among the 64 bits from `start` on has no option. */
TB_KERNEL bool look_at_cells(const tile_brancher *brancher, const tile_position *position, uint32_t start,
                             corner_choice *choice, int width) {
  const tile_corners *corners = position->corners;
  const uint32_t stride = (uint32_t)corners->shapes.stride;
  const uint64_t *open = position->open;
  uint64_t left = tb_bits_from(open, start - 1), right = tb_bits_from(open, start + 1);
  uint64_t above = tb_bits_from(open, start - stride), below = tb_bits_from(open, start + stride);
  choice->work += WORK_A_WORD;
  for (uint64_t cells = tb_bits_from(open, start) & ~(left & right) & ~(above & below); cells;
       cells &= cells - 1) {
    int32_t place = tb_lowest_bit(cells), bit = (int32_t)start + place;
    int32_t facing = (int32_t)((left >> place & 1) + 2 * (above >> place & 1));
    int32_t count = find_options(position, &corners->facings[facing], bit, choice->spare, width);
    int32_t probes = corners->facings[facing].probe_count + PROBES_A_CORNER;
    choice->work += (uint64_t)(probes + probes * corners->vectors / VECTORS_A_WORK);
    if (count == 0) {
      choice->bit = bit;
      return false;
    }
    choice->corners++;
    choice->freedom += brancher->logarithms[count];
    float cost = count == 1 ? 0 : brancher->logarithms[count] + distance(brancher, &corners->shapes, bit);
    if (cost < choice->cost || (cost == choice->cost && bit < choice->bit)) {
      tile_vector *fitting = choice->spare;
      choice->spare = choice->fitting;
      choice->fitting = fitting;
      choice->cost = cost;
      choice->bit = bit;
      choice->facing = facing;
      choice->count = count;
    }
  }
  return true;
}

/* On a wide board most corners are far from any change, so only those round the first open cell are seen. */
TB_KERNEL bool choose_corner(const tile_brancher *brancher, const tile_position *position, int32_t recent,
                             corner_choice *choice, int width) {
  const tile_shapes *shapes = &position->corners->shapes;
  const int32_t first_word = position->totals.first_word,
                board_end = position->last_band + position->band_words;
  int32_t first = 64 * first_word, step = 64, count = TB_MIN(position->corner_words, board_end - first_word);
  if (shapes->stride > WIDEST_SEEN_WHOLE) {
    first += tb_lowest_bit(position->open[first_word]) - 32;
    step = shapes->stride;
    count = TB_MIN(shapes->reach / step, (64 * board_end - first + step - 1) / step);
  }
  int32_t next = TB_MIN(TB_MAX((recent - first) / step, 0), count - 1);
  for (int32_t i = 0; i < count; i++) {
    if (!look_at_cells(brancher, position, (uint32_t)(first + next * step), choice, width))
      return false;
    next = next + 1 < count ? next + 1 : 0;
  }
  return true;
}

/* The edges of the shape that would lie against something blocked. */
TB_KERNEL int32_t contact(const tile_position *position, const tile_shape *shape, int32_t anchor) {
  int32_t edges = 0;
  for (const tile_mask *mask = shape->halo; mask < shape->end; mask++)
    edges += tb_popcount(mask->bits & ~tb_bits_from(position->open, (uint32_t)(anchor + mask->offset)));
  return edges;
}

/* Returns false if the pieces left after it could not match the board's area, or its chessboard balance. */
TB_KERNEL bool weigh_child(const tile_brancher *brancher, const tile_position *position, tile_child *child) {
  const tile_shapes *shapes = &position->corners->shapes;
  const tile_shape *shape = &shapes->list[child->step.shape];
  const tile_piece *piece = &shapes->pieces[shape->piece];
  const tile_totals *totals = &position->totals;
  int32_t left = tb_tile_copies_left(position, piece);
  if (!tb_tile_is_owed(piece, left) && totals->open - piece->size < totals->owed)
    return false;
  if (shapes->is_counted) {
    int64_t balance = totals->balance - tb_tile_balance(shape, child->step.anchor);
    if (TB_MAX(balance, -balance) > totals->leeway - piece->imbalance)
      return false;
    int64_t variance = totals->variance - piece->imbalance * piece->imbalance;
    child->outlook += brancher->weights.imbalance * (float)(balance * balance) / (float)(variance + 1);
  }
  child->gain = brancher->piece_gains[shape->piece] +
                brancher->weights.contact * (float)contact(position, shape, child->step.anchor);
  if (left > 1)
    child->gain += (shape->piece == shapes->gap_piece ? brancher->weights.gaps : brancher->weights.copies) *
                   rough_log2(left);
  return true;
}

TB_KERNEL float outlook_of(const tile_brancher *brancher, const corner_choice *choice) {
  const tile_weights *weights = &brancher->weights;
  float shares = choice->freedom - (float)choice->corners * brancher->logarithms[brancher->most_children];
  return weights->corner * (float)choice->corners + weights->freedom * shares +
         weights->branching * brancher->logarithms[choice->count];
}

TB_KERNEL int32_t list_children(tile_brancher *brancher, const tile_position *position,
                                const corner_choice *choice) {
  const tile_option *options = position->corners->facings[choice->facing].options;
  const uint64_t *fitting = (const uint64_t *)choice->fitting;
  const float outlook = outlook_of(brancher, choice);
  int32_t count = 0;
  for (int32_t word = 0, seen = 0; seen < choice->count; word++)
    for (uint64_t bits = fitting[word]; bits; bits &= bits - 1, seen++) {
      tile_option option = options[64 * word + tb_lowest_bit(bits)];
      tile_child *child = &brancher->children[count];
      child->step = (tile_step){option.shape, choice->bit - option.offset};
      child->outlook = outlook;
      count += weigh_child(brancher, position, child);
    }
  return count;
}

TB_KERNEL int32_t branch_kernel(tile_brancher *brancher, const tile_position *position, int32_t recent,
                                int width) {
  corner_choice choice = {.cost = FLT_MAX,
                          .fitting = brancher->fitting,
                          .spare = brancher->fitting + position->corners->vectors,
                          .work = WORK_A_NODE};
  int32_t count = 0;
  if (choose_corner(brancher, position, recent, &choice, width)) {
    count = list_children(brancher, position, &choice);
    choice.work += WORK_A_CHILD * (uint64_t)choice.count;
  }
  brancher->corner = choice.bit;
  tb_task_visit(position->corners->shapes.task, choice.work);
  return count;
}

/* Most sets of options take one to four vectors, which then stay in registers. */
TB_KERNEL int32_t branch_by_width_kernel(tile_brancher *brancher, const tile_position *position,
                                         int32_t recent) {
  switch (position->corners->vectors) {
  case 1:
    return branch_kernel(brancher, position, recent, 1);
  case 2:
    return branch_kernel(brancher, position, recent, 2);
  case 3:
    return branch_kernel(brancher, position, recent, 3);
  case 4:
    return branch_kernel(brancher, position, recent, 4);
  default:
    return branch_kernel(brancher, position, recent, TB_ANY_WIDTH);
  }
}

TB_DISPATCH(int32_t, branch_by_width,
            (tile_brancher * brancher, const tile_position *position, int32_t recent),
            (brancher, position, recent))

int32_t tb_tile_branch(tile_brancher *brancher, const tile_position *position, int32_t recent) {
  return branch_by_width(brancher, position, recent);
}
