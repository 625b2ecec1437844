#include "engines/count/fold.h"

#include "cover/grid.h"
#include "runtime/cpu.h"
#include "runtime/heap.h"
#include "runtime/work.h"

enum {
  DEEPEST_BAND = 3,       /* the image's plan outlasts so many lines in the cache */
  ENTRIES_A_PATTERN = 16, /* to plan for one of those takes as long as to sweep so many entries */
  LONGEST_LINE = 40,      /* one more digit then holds a sum over all its patterns */
  MOST_TABLE_BITS = 22,   /* larger tables would fold wider boards, but take more memory than they save */
  BATCH_ROWS = 64,        /* whose pairs are found once for all digits, and stay in the first-level cache */
  ENTRIES_TO_SHARE = 1 << 15, /* fewer are done before other threads could start */
};

static int32_t line_of(const tb_cell_order *order, int32_t rank) {
  return tb_rank_position(order, rank).line;
}

/* The first rank that lies at least so many lines after this one, or the end. */
static int32_t skip_lines(const tb_cell_order *order, int32_t rank, int32_t lines) {
  int32_t next = rank;
  while (next < order->cell_count && line_of(order, next) < line_of(order, rank) + lines)
    next++;
  tb_checkpoint(order->cover->run, TB_WORK_CALL * (uint64_t)(next - rank));
  return next;
}

static bool all_lie_on_two_lines(const tb_cell_order *order) {
  for (int32_t stencil = 0; stencil < order->cover->stencil_count; stencil++)
    if (tb_grid_reach(order->cover, order->axis, stencil).step.line != 1)
      return false;
  return true;
}

/* Twice the point halfway between the cells that lie this many ranks from either end. */
static tb_cell doubled_centre(const tb_cell_order *order, int32_t rank) {
  tb_cell early = tb_cell_coordinates(order->cover, order->cells[rank]);
  tb_cell late = tb_cell_coordinates(order->cover, order->cells[order->cell_count - 1 - rank]);
  return (tb_cell){early.row + late.row, early.col + late.col};
}

/* A half turn reverses the order along any axis. */
static bool is_own_image(const tb_cell_order *order) {
  tb_cell centre = doubled_centre(order, 0);
  for (int32_t rank = 1; 2 * rank < order->cell_count; rank++) {
    tb_cell other = doubled_centre(order, rank);
    if (other.row != centre.row || other.col != centre.col)
      return false;
  }
  return true;
}

tb_fold tb_fold_find(const tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  if (!cover->layout || order->axis == TB_BREADTH_FIRST || cover->has_copies ||
      cover->layout->instance->no_rotate)
    return TB_NO_FOLD;
  if (order->depth < 1 || order->depth > DEEPEST_BAND || !is_own_image(order))
    return TB_NO_FOLD;
  int32_t start = 0, end = skip_lines(order, 0, order->depth);
  while (start < order->cell_count - end) {
    start = skip_lines(order, start, 1);
    end = skip_lines(order, start, order->depth);
  }
  tb_fold fold = {
      .middle_rank = start, .image_rank = order->cell_count - end, .length = end - start, .join_rank = start};
  if (all_lie_on_two_lines(order))
    return fold.length <= LONGEST_LINE ? fold : TB_NO_FOLD;
  fold.join_rank = end;
  /* Diagonals shorten after the middle, so a band of full length would cost as much as all the rest. */
  bool pays = order->axis < TB_ALONG_DIAGONALS && end < order->cell_count;
  return pays && fold.length <= TB_LONGEST_SWEPT_BAND && fold.length < order->window ? fold : TB_NO_FOLD;
}

/* Bit i becomes bit `last_bit - i`, if there is one. */
static uint64_t turn_key(uint64_t key, int32_t last_bit) {
  uint64_t turned = 0;
  for (; key; key &= key - 1) {
    int32_t bit = last_bit - tb_lowest_bit(key);
    turned |= bit < 64 ? UINT64_C(1) << bit : 0;
  }
  return turned;
}

static void narrow_companions(tb_run *run, tb_fold *fold, const tb_words *keys) {
  for (size_t i = 0; i < keys->count; i++) {
    uint64_t cells = turn_key(keys->at[i], fold->length - 1);
    for (uint64_t rest = cells; rest; rest &= rest - 1) {
      uint64_t *companions = &fold->companions[tb_lowest_bit(rest)];
      *companions = *companions ? *companions & cells : cells;
    }
  }
  tb_checkpoint(run, TB_WORK_CALL * keys->count);
}

void tb_fold_find_companions(tb_run *run, tb_fold *fold, const tb_plan *image) {
  narrow_companions(run, fold, &image->rows);
  narrow_companions(run, fold, &image->columns);
}

/* No placement may cover a companion of a cell that is left to the rest, whichever of them comes first. */
void tb_fold_apply(const tb_fold *fold, tb_key_moves *moves, int32_t rank) {
  int32_t cell = rank - fold->middle_rank, kept = 0;
  for (int32_t i = 0; i < moves->count; i++) {
    tb_key_move move = moves->list[i];
    if (move.add >> (fold->length - cell) != 0)
      continue;
    for (int32_t earlier = 0; earlier < cell; earlier++)
      if (fold->companions[earlier] >> cell & move.add)
        move.clash |= UINT64_C(1) << (earlier + fold->length - cell);
    moves->list[kept++] = move;
  }
  uint64_t cell_and_record = 1 | UINT64_C(1) << fold->length;
  moves->list[kept++] =
      (tb_key_move){.clash = cell_and_record | fold->companions[cell] >> cell, .add = cell_and_record};
  moves->count = kept;
}

static void list_turned(tb_run *run, const tb_words *keys, int32_t last_bit, uint64_t mask,
                        tb_words *turned) {
  turned->count = 0;
  for (size_t i = 0; i < keys->count; i++)
    TB_APPEND(run, *turned, turn_key(keys->at[i], last_bit) & mask);
  tb_checkpoint(run, TB_WORK_CALL * keys->count);
}

void tb_fold_list_records(tb_run *run, const tb_fold *fold, const tb_plan *image, int32_t rank,
                          tb_half_line *half) {
  int32_t first_bit = fold->join_rank - rank, last_bit = first_bit + fold->length - 1;
  half->recorded = (UINT64_C(1) << fold->length) - (UINT64_C(1) << first_bit);
  list_turned(run, &image->rows, last_bit, half->recorded, &half->records[0]);
  list_turned(run, &image->columns, last_bit, half->recorded, &half->records[1]);
}

bool tb_fold_suits(const tb_fold *fold, const tb_plan *image) {
  size_t patterns = image->blocks.count << fold->length / 2;
  if (fold->join_rank > fold->middle_rank && patterns * ENTRIES_A_PATTERN > image->entries)
    return false;
  int32_t column_bits = tb_popcount(tb_union_of(image->columns.at, image->columns.count));
  return column_bits <= MOST_TABLE_BITS &&
         tb_bit_length(image->blocks.count) + fold->length - column_bits <= MOST_TABLE_BITS;
}

/* A set of cells of the image's line, packed into those that its columns hold and the rest. */
typedef struct line_address {
  uint32_t column, row;
} line_address;

typedef struct image_column {
  size_t entry;         /* of its first row */
  const uint32_t *rows; /* of its block, by address, each plus 1; NULL if there is no such column */
} image_column;

typedef struct fold_join {
  tb_line_counts middle, image;
  line_address cells[LONGEST_LINE]; /* each one alone */
  int32_t length;
  uint64_t flips;        /* turn a key of the middle into the cells that it leaves to the second half */
  image_column *columns; /* by address */
  uint32_t *rows;
  const line_address *turned_rows; /* the address of the image of each row of the middle */
  tb_digit_sum *sums;
  size_t sums_a_thread;
} fold_join;

static line_address address_of(const fold_join *self, uint64_t key, bool turned) {
  line_address all = {0, 0};
  for (; key; key &= key - 1) {
    line_address cell = self->cells[turned ? self->length - 1 - tb_lowest_bit(key) : tb_lowest_bit(key)];
    all = (line_address){all.column | cell.column, all.row | cell.row};
  }
  return all;
}

static void index_image(tb_run *run, fold_join *self) {
  const tb_plan *plan = self->image.plan;
  uint64_t column_cells = tb_union_of(plan->columns.at, plan->columns.count);
  uint32_t columns = 1, rows = 1;
  for (int32_t bit = 0; bit < self->length; bit++) {
    if (column_cells >> bit & 1) {
      self->cells[bit].column = columns;
      columns *= 2;
    } else {
      self->cells[bit].row = rows;
      rows *= 2;
    }
  }
  self->columns = TB_NEW(run, image_column, columns);
  self->rows = TB_NEW(run, uint32_t, plan->blocks.count * rows);
  for (size_t i = 0; i < plan->blocks.count; i++) {
    const tb_block *block = &plan->blocks.at[i];
    uint32_t *numbers = self->rows + i * rows;
    for (uint32_t row = 0; row < block->row_count; row++)
      numbers[address_of(self, plan->rows.at[block->first_row + row], false).row] = row + 1;
    for (size_t k = 0; k < block->column_count; k++)
      self->columns[address_of(self, plan->columns.at[block->first_column + k], false).column] =
          (image_column){block->first_entry + k / TB_LANES * tb_strip_entries(block) + k % TB_LANES, numbers};
    tb_checkpoint(run, TB_WORK_CALL * (block->row_count + block->column_count));
  }
}

/* Entries of the middle and of the image that together cover the line exactly. */
typedef struct entry_pairs {
  size_t count;
  size_t middle[BATCH_ROWS * TB_LANES], image[BATCH_ROWS * TB_LANES];
} entry_pairs;

/* `sums` has a place for each digit of the answer. */
static void add_products(const fold_join *self, const entry_pairs *found, tb_digit_sum *sums) {
  const tb_planes *middle = self->middle.planes, *image = self->image.planes;
  for (size_t i = 0; i < middle->digits && tb_keep_going(middle->run); i++)
    for (size_t j = 0; j < image->digits; j++) {
      const uint64_t *a = tb_digits_at(middle, i), *b = tb_digits_at(image, j);
      tb_digit_sum sum = 0;
      for (size_t k = 0; k < found->count; k++)
        sum += (tb_digit_sum)a[found->middle[k]] * b[found->image[k]];
      sums[i + j] += sum & TB_DIGIT_MASK;
      sums[i + j + 1] += sum >> TB_DIGIT_BITS;
    }
}

static void join_strip(void *subject, const tb_block *block, size_t strip, int32_t thread) {
  const fold_join *self = subject;
  const uint64_t *columns = self->middle.plan->columns.at + block->first_column + strip * TB_LANES;
  size_t lanes = TB_MIN(block->column_count - strip * TB_LANES, TB_LANES);
  size_t first_entry = block->first_entry + strip * tb_strip_entries(block);
  line_address left_open[TB_LANES];
  for (size_t lane = 0; lane < lanes; lane++)
    left_open[lane] = address_of(self, columns[lane] ^ self->flips, true);
  entry_pairs found;
  for (size_t first = 0; first < block->row_count && !tb_stopped(self->middle.planes->run);
       first += BATCH_ROWS) {
    found.count = 0;
    for (size_t row = first; row < TB_MIN(first + BATCH_ROWS, block->row_count); row++)
      for (size_t lane = 0; lane < lanes; lane++) {
        line_address covered = self->turned_rows[block->first_row + row];
        image_column column = self->columns[left_open[lane].column ^ covered.column];
        size_t number = column.rows ? column.rows[left_open[lane].row ^ covered.row] : 0;
        found.middle[found.count] = first_entry + row * TB_LANES + lane;
        found.image[found.count] = column.entry + (number - 1) * TB_LANES;
        found.count += number != 0;
      }
    add_products(self, &found, self->sums + self->sums_a_thread * (size_t)thread);
  }
}

void tb_fold_join(const tb_fold *fold, tb_line_counts middle, tb_line_counts image, tb_tilings *tilings) {
  tb_run *run = middle.planes->run;
  const tb_plan *plan = middle.plan;
  fold_join self = {.middle = middle, .image = image, .length = fold->length};
  self.flips = fold->join_rank == fold->middle_rank ? (UINT64_C(1) << fold->length) - 1 : 0;
  index_image(run, &self);
  line_address *turned_rows = TB_NEW(run, line_address, plan->rows.count);
  for (size_t row = 0; row < plan->rows.count; row++)
    turned_rows[row] = address_of(&self, plan->rows.at[row], true);
  /* One digit more for the sum over at most 2^LONGEST_LINE products; a cache line between threads. */
  size_t places = middle.planes->digits + image.planes->digits + 1,
         stride = places + 64 / sizeof(tb_digit_sum);
  tb_digit_sum *sums = TB_NEW(run, tb_digit_sum, stride * (size_t)run->threads);
  self.turned_rows = turned_rows;
  self.sums = sums;
  self.sums_a_thread = stride;
  tb_share_strips(run, plan, plan->entries < ENTRIES_TO_SHARE ? 1 : run->threads, join_strip, &self);
  for (size_t thread = 1; thread < (size_t)run->threads; thread++)
    for (size_t i = 0; i < places; i++)
      sums[i] += sums[thread * stride + i];
  tb_carry_digits(run, sums, places, tilings);
  TB_FREE_ALL(run, sums, turned_rows, self.rows, self.columns);
}
