/* No counts are kept inside a half line. So a walk tries every way back through one, in the order of the
 * moves, and takes the way in whose share the number falls. */
#include "engines/count/block_layers.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

typedef struct {
  int32_t rank;
  tb_plan plan; /* with its blocks, rows and columns alone, all in the memory of the first */
  uint64_t column_mask;
  tb_planes planes;
} block_layer;

struct tb_block_layers {
  tb_run *run;
  tb_key_moves moves;
  tb_key_move *lists; /* by rank, with room for the most of any */
  int32_t *list_lengths;
  block_layer *layers;
  int32_t layer_count;
  uint64_t bytes_left;
  uint64_t frontiers, steps; /* that a frontier sweep would keep, and that the walks have taken */

  int32_t limbs; /* of a number */
  uint64_t *number, *share;
  tb_choice *room, *path; /* which grows downwards from the end of its room */
  uint64_t key;           /* where the last half line led back to */
};

bool tb_keep_block_layer(tb_block_layers *self, int32_t rank, const tb_plan *plan, const tb_planes *planes) {
  size_t block_bytes = plan->blocks.count * sizeof(tb_block), keys = plan->rows.count + plan->columns.count;
  uint64_t bytes = block_bytes + (keys + planes->digits * plan->entries) * sizeof(uint64_t);
  if (bytes > self->bytes_left)
    return false;
  self->bytes_left -= bytes;
  self->frontiers +=
      planes->nonzeros * (uint64_t)(rank > 0 ? rank - self->layers[self->layer_count - 1].rank : 0);
  block_layer *layer = &self->layers[self->layer_count++];
  tb_plan *copy = &layer->plan;
  layer->rank = rank;
  layer->column_mask = tb_union_of(plan->columns.at, plan->columns.count);
  copy->blocks.count = plan->blocks.count;
  copy->blocks.at = tb_alloc(self->run, block_bytes + keys * sizeof(uint64_t), 1);
  copy->rows.at = (uint64_t *)(copy->blocks.at + plan->blocks.count);
  copy->columns.at = copy->rows.at + plan->rows.count;
  memcpy(copy->blocks.at, plan->blocks.at, block_bytes);
  memcpy(copy->rows.at, plan->rows.at, plan->rows.count * sizeof(uint64_t));
  memcpy(copy->columns.at, plan->columns.at, plan->columns.count * sizeof(uint64_t));
  return tb_planes_copy(planes, plan, &layer->planes);
}

/* In a sorted list. Returns `count` if it is not there. */
static size_t place_of(const uint64_t *keys, size_t count, uint64_t key) {
  size_t low = 0;
  for (size_t left = count; left > 1; left -= left / 2)
    low += keys[low + left / 2] <= key ? left / 2 : 0;
  return count > 0 && keys[low] == key ? low : count;
}

/* Returns SIZE_MAX if the frontier has none. */
static size_t entry_of(const block_layer *layer, uint64_t key) {
  const tb_plan *plan = &layer->plan;
  for (const tb_block *block = plan->blocks.at; block < plan->blocks.at + plan->blocks.count; block++) {
    size_t column =
        place_of(plan->columns.at + block->first_column, block->column_count, key & layer->column_mask);
    if (column == block->column_count)
      continue;
    size_t row = place_of(plan->rows.at + block->first_row, block->row_count, key & ~layer->column_mask);
    if (row == block->row_count)
      break;
    return block->first_entry + column / TB_LANES * tb_strip_entries(block) + row * TB_LANES +
           column % TB_LANES;
  }
  return SIZE_MAX;
}

static bool number_falls_at(tb_block_layers *self, const block_layer *layer, uint64_t key) {
  size_t entry = entry_of(layer, key);
  if (entry == SIZE_MAX)
    return false;
  memset(self->share, 0, (size_t)self->limbs * sizeof *self->share);
  for (size_t digit = 0; digit < layer->planes.digits; digit++) {
    size_t bit = digit * TB_DIGIT_BITS;
    unsigned __int128 shifted = (unsigned __int128)tb_digits_at(&layer->planes, digit)[entry] << bit % 64;
    self->share[bit / 64] |= (uint64_t)shifted;
    self->share[bit / 64 + 1] |= (uint64_t)(shifted >> 64);
  }
  self->key = key;
  return tb_falls_in(self->number, self->limbs, self->share, self->limbs - 1);
}

/* From a key as seen from `rank`. It goes no deeper than a half line is long. */
static bool walk_back(tb_block_layers *self, const block_layer *layer, int32_t rank, uint64_t key) {
  self->steps++;
  if (key > self->moves.window_mask >> 1) /* no earlier placement reaches so far */
    return false;
  tb_checkpoint(self->run, TB_WORK_CACHE_MISS);
  if (rank == layer->rank)
    return number_falls_at(self, layer, key);
  rank--;
  key = key << 1 | 1;
  const tb_key_move *list = self->lists + (size_t)rank * (size_t)self->moves.most_moves;
  for (const tb_key_move *move = list; move < list + self->list_lengths[rank]; move++) {
    if ((key & move->add) != move->add)
      continue;
    *--self->path = (tb_choice){rank, move->alignment};
    if (walk_back(self, layer, rank, key - move->add))
      return true;
    self->path++;
  }
  return walk_back(self, layer, rank, key);
}

uint64_t tb_unrank_by_blocks(tb_block_layers *self, uint64_t count, tb_number_source *next,
                             tb_path_visitor *visit, void *context) {
  tb_choice *end = self->room + tb_longest_path(self->moves.order);
  for (; count > 0 && self->steps < self->frontiers; count--) {
    memset(self->number, 0, (size_t)self->limbs * sizeof *self->number);
    next(self->number, context);
    self->path = end;
    self->key = 0;
    for (int32_t i = self->layer_count - 1; i > 0; i--)
      walk_back(self, &self->layers[i - 1], self->layers[i].rank, self->key);
    visit(self->path, (int32_t)(end - self->path), context);
  }
  return count;
}

static void prepare_walks(tb_block_layers *self, const tb_cell_order *order) {
  self->moves = tb_key_moves_new(order);
  size_t most = (size_t)self->moves.most_moves;
  self->lists = TB_NEW(self->run, tb_key_move, most * (size_t)order->cell_count);
  self->list_lengths = TB_NEW(self->run, int32_t, order->cell_count);
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    tb_key_moves_at(&self->moves, rank);
    self->list_lengths[rank] = self->moves.count;
    memcpy(self->lists + (size_t)rank * most, self->moves.list,
           (size_t)self->moves.count * sizeof *self->lists);
  }
  self->room = TB_NEW(self->run, tb_choice, tb_longest_path(order));
}

/* The lines must be long and the pieces short. Without limited pieces, a key is its window alone. */
static bool suits_blocks(const tb_cell_order *order) {
  enum { SHORTEST_LINE = 11, MOST_DEPTH = 3, LEAST_BYTES_A_CELL = 1 << 14 };
  return order->longest_line >= SHORTEST_LINE && order->depth <= MOST_DEPTH && !order->cover->has_copies &&
         tb_memory_left(order->cover->run) / LEAST_BYTES_A_CELL > (uint64_t)order->cell_count;
}

tb_block_layers *tb_block_layers_new(const tb_cell_order *order, tb_tilings *total) {
  if (!suits_blocks(order))
    return NULL;
  tb_run *run = order->cover->run;
  tb_block_layers *self = TB_NEW(run, tb_block_layers, 1);
  self->run = run;
  self->layers = TB_NEW(run, block_layer, order->cell_count + 1);
  prepare_walks(self, order);
  self->bytes_left = tb_memory_left(run) / 4 * 3;
  if (!tb_sweep_block_layers(order, self, total)) {
    tb_block_layers_free(self);
    return NULL;
  }
  tb_trim(total);
  self->limbs = (int32_t)(self->layers[self->layer_count - 1].planes.digits * TB_DIGIT_BITS / 64) + 2;
  self->number = TB_NEW(run, uint64_t, 2 * self->limbs);
  self->share = self->number + self->limbs;
  return self;
}

void tb_block_layers_free(tb_block_layers *self) {
  for (block_layer *layer = self->layers; layer < self->layers + self->layer_count; layer++) {
    tb_free(self->run, layer->plan.blocks.at);
    tb_planes_free(&layer->planes);
  }
  tb_key_moves_free(&self->moves);
  TB_FREE_ALL(self->run, self->layers, self->lists, self->list_lengths, self->number, self->room, self);
}
