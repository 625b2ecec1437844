/* Sound because a piece lies wholly in one region, so each region is bounded alone and wastes its own
 * remainder. Cells are linked to their neighbours, and across the gaps of any piece that is not
 * connected. Regions that run out of the window are taken as one, which can only raise the bound.
 * Without a board it stands aside. */
#include "ladder/rules/rules.h"
#include "runtime/bits.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <string.h>
#include <tilebench/geometry.h>

/* With more kinds of link than this, boards do not fall apart and the rule stands aside. */
enum { MOST_LINKS = 64 };
/* At the root of a huge board, one look takes long enough to need the clock. */
enum { CELLS_A_POLL = 1 << 14, WORDS_A_POLL = CELLS_A_POLL / 64 };

typedef struct {
  tb_point steps[MOST_LINKS]; /* in reading order */
  int32_t count;
} link_set;

typedef struct {
  tb_run *run;
  tb_masks neighbours;
  uint64_t *unseen;
  int32_t *pending;
} region_finder;

static int32_t compare_steps(tb_point a, tb_point b) {
  if (a.layer != b.layer)
    return a.layer - b.layer;
  return a.row != b.row ? a.row - b.row : a.col - b.col;
}

static bool add_link(link_set *links, tb_point step) {
  int32_t at = links->count;
  while (at > 0 && compare_steps(links->steps[at - 1], step) > 0)
    at--;
  if (at > 0 && compare_steps(links->steps[at - 1], step) == 0)
    return true;
  if (links->count == MOST_LINKS)
    return false;
  for (int32_t later = links->count++; later > at; later--)
    links->steps[later] = links->steps[later - 1];
  links->steps[at] = step;
  return true;
}

static bool is_connected(tb_run *run, const tb_lattice *lattice, const tb_grid *shape, int32_t size) {
  size_t area = (size_t)shape->height * shape->width;
  uint8_t *unseen = memcpy(TB_NEW(run, uint8_t, area), shape->cells, area);
  tb_point *queue = TB_NEW(run, tb_point, size);
  int32_t seen = 0, queued = 1, first = 0;
  while (!unseen[first])
    first++;
  unseen[first] = 0;
  queue[0] = tb_grid_point(shape, (tb_cell){first / shape->width, first % shape->width});
  for (; seen < queued; seen++)
    for (int32_t k = 0; k < lattice->neighbour_count; k++) {
      tb_point next = tb_neighbour(lattice, queue[seen], k);
      int32_t index = tb_grid_index(shape, 0, next);
      if (index >= 0 && unseen[index]) {
        unseen[index] = 0;
        queue[queued++] = next;
      }
    }
  tb_free(run, unseen);
  tb_free(run, queue);
  tb_checkpoint(run, TB_WORK_ALLOCATE * (uint64_t)size + area);
  return seen == size;
}

static bool find_links(const tb_cover *cover, int32_t part, link_set *links) {
  const tb_instance *puzzle = tb_puzzle_of(cover);
  const tb_lattice *lattice = tb_instance_lattice(puzzle);
  for (int32_t k = 0; k < lattice->neighbour_count; k++)
    add_link(links, lattice->parts[part].neighbours[k]);
  bool connected = true;
  for (int32_t i = 0, kind = -1; i < tb_shape_count(cover); i++) {
    tb_shape shape = tb_shape_at(cover, i);
    if (shape.kind != kind && shape.size > 1)
      connected = is_connected(cover->run, lattice, &puzzle->pieces[shape.kind].shape, shape.size);
    kind = shape.kind;
    for (int32_t k = 1; !connected && k < shape.size; k++) {
      tb_point far = tb_shape_step(&shape, k);
      if (!add_link(links, far) || !add_link(links, tb_point_minus((tb_point){0}, far)))
        return false;
    }
  }
  return true;
}

static int32_t link_on_grid(const tb_space *space, const link_set *links, int32_t cell, int32_t *linked) {
  const tb_grid *board = &space->layout->board;
  int32_t count = 0;
  for (int32_t k = 0; k < links->count; k++) {
    int32_t row = space->cells[cell].row + links->steps[k].row;
    int32_t col = space->cells[cell].col + links->steps[k].col;
    if (row >= 0 && row < board->height && col >= 0 && col < board->width &&
        board->cells[row * board->width + col])
      linked[count++] = space->numbers[row * board->width + col];
  }
  return count;
}

/* `links` is by part. The cells are sorted, and come once each, though round a small torus two links meet. */
static int32_t link_on_lattice(const tb_cover *cover, const link_set *links, int32_t cell, int32_t *linked) {
  tb_point at = cover->points[cell];
  links += tb_point_part(tb_instance_lattice(cover->puzzle), at);
  int32_t count = 0;
  for (int32_t k = 0; k < links->count; k++) {
    int32_t other = tb_cell_at_point(cover, tb_point_plus(at, links->steps[k])), place = count;
    while (place > 0 && linked[place - 1] > other)
      place--;
    if (other < 0 || (place > 0 && linked[place - 1] == other))
      continue;
    memmove(linked + place + 1, linked + place, (size_t)(count++ - place) * sizeof *linked);
    linked[place] = other;
  }
  return count;
}

static void *prepare(tb_run *run, const tb_space *space) {
  const tb_cover *cover = space->cover;
  if (!tb_puzzle_of(cover))
    return NULL;
  const tb_lattice *lattice = tb_instance_lattice(tb_puzzle_of(cover));
  link_set links[TB_MOST_PARTS] = {0};
  size_t most_links = 0;
  for (int32_t part = 0; part < lattice->part_count; part++) {
    if (!find_links(cover, part, &links[part]))
      return NULL;
    most_links = TB_MAX(most_links, (size_t)links[part].count);
  }
  region_finder *rule = TB_NEW(run, region_finder, 1);
  rule->neighbours = tb_masks_new(run, space->words, space->cell_count, space->cell_count * most_links);
  rule->run = run;
  rule->unseen = tb_set_new(run, space->words, 0);
  rule->pending = TB_NEW(run, int32_t, space->cell_count);
  for (int32_t cell = 0; cell < space->cell_count; cell++) {
    int32_t linked[MOST_LINKS];
    int32_t count = space->layout ? link_on_grid(space, links, cell, linked)
                                  : link_on_lattice(cover, links, cell, linked);
    tb_masks_add(&rule->neighbours, linked, count);
    tb_checkpoint(run, TB_WORK_CALL * most_links);
  }
  return rule;
}

/* Takes the region of `seed` out of `unseen`. Returns its size, and says if it runs out of the window. */
TB_KERNEL int32_t flood(const region_finder *rule, int32_t seed, int32_t end_word, bool *runs_out,
                        int width) {
  int32_t size = 1;
  uint64_t outside = 0;
  rule->pending[0] = seed;
  tb_cell_toggle(rule->unseen, seed);
  for (int32_t done = 0; done < size && (width || (done + 1) % CELLS_A_POLL || tb_keep_going(rule->run));
       done++)
    for (int32_t k = 0, cell = rule->pending[done]; k < tb_chunk_count(&rule->neighbours, cell, width); k++) {
      tb_chunk chunk = tb_chunk_at(&rule->neighbours, cell, k, width);
      uint64_t reached = chunk.bits & rule->unseen[chunk.word];
      outside |= chunk.word >= end_word ? chunk.bits : 0;
      rule->unseen[chunk.word] ^= reached;
      TB_FOR_EACH_BIT (bit, reached) {
        rule->pending[size++] = chunk.word * 64 + (int32_t)bit;
      }
    }
  *runs_out = outside != 0;
  return size;
}

TB_KERNEL int64_t bound_kernel(tb_state *state, void *data) {
  const region_finder *rule = data;
  if (!rule)
    return TB_NO_BOUND;
  for (int32_t word = state->first_word; word < state->end_word; word++)
    rule->unseen[word] = state->usable[word];
  int64_t total = 0;
  int32_t last_region = state->usable_beyond;
  for (int32_t word = state->first_word; word < state->end_word; word++) {
    if ((word + 1 - state->first_word) % WORDS_A_POLL == 0 && !tb_keep_going(rule->run))
      break;
    while (rule->unseen[word] && !tb_stopped(rule->run)) {
      bool runs_out;
      int32_t seed = word * 64 + tb_lowest_bit(rule->unseen[word]);
      int32_t size = TB_BY_WIDTH(rule->neighbours.width, flood, rule, seed, state->end_word, &runs_out);
      if (runs_out) {
        last_region += size;
        continue;
      }
      int64_t yield = tb_capacity(state, size);
      if (yield < size && state->problem == TB_COUNT)
        state->failed_item = seed;
      total += yield;
    }
  }
  return tb_stopped(rule->run) ? TB_NO_BOUND : total + tb_capacity(state, last_region);
}

TB_DISPATCH(int64_t, bound, (tb_state * state, void *data), (state, data))

const tb_rule tb_rule_regions = {.name = "regions",
                                 .summary = "each connected region is bounded alone",
                                 .prepare = prepare,
                                 .bound = bound,
                                 .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
