/* Each piece is thrown on any of its placements, and all are thrown again until none overlap. Every tiling
 * comes from equally many throws: one for each order of the copies that it must have. */
#include "engines/count/few/scatter.h"

#include "engines/count/few/bag.h"
#include "engines/count/unrank.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

/* These decide what a seed draws. It is used if so many of a trial's throws succeed. */
enum { MOST_PIECES = 1 << 12, TRIAL_THROWS = 1 << 13, TRIAL_SUCCESSES = 4 };

typedef struct {
  tb_drawer drawer; /* first, so that it leads here */
  tb_few bag;
  uint64_t *covered_in, throws; /* by cell: the last throw that covered it */
  tb_move *moves;
  int32_t count;
} scatter;

static bool lay(scatter *self, tb_move move) {
  const tb_stencil *stencil = &self->bag.cover->stencils[move.stencil];
  tb_checkpoint(self->bag.cover->run, TB_WORK_SCATTER * (uint64_t)stencil->size);
  for (int32_t i = 0; i < stencil->size; i++) {
    uint64_t *covered_in = &self->covered_in[move.anchor + stencil->offsets[i]];
    if (*covered_in == self->throws)
      return false;
    *covered_in = self->throws;
  }
  self->moves[self->count++] = move;
  return true;
}

/* A spare copy may also miss the board, which is one choice past the last. Spare copies must come in rising
 * order, after all the others, so that they add no orders. */
static bool throw_copies(scatter *self, const tb_few_kind *kind, uint64_t *random) {
  uint64_t highest = 0;
  for (int32_t copy = 0; copy < kind->most; copy++) {
    bool is_spare = copy >= kind->least;
    uint64_t choices = (uint64_t)kind->count + is_spare, choice;
    if (choices == 0)
      return false;
    tb_random_number_below((tb_tilings){.limbs = &choices, .limb_count = 1}, random, &choice);
    if (is_spare && choice < highest)
      return false;
    if (choice < (uint64_t)kind->count && !lay(self, kind->moves[choice]))
      return false;
    highest = TB_MAX(highest, choice);
  }
  return true;
}

static bool throw_all(scatter *self, uint64_t *random) {
  self->throws++;
  self->count = 0;
  tb_checkpoint(self->bag.cover->run, TB_WORK_CALL * (uint64_t)self->bag.cover->kind_count);
  for (int32_t kind = 0; kind < self->bag.cover->kind_count; kind++)
    if (!throw_copies(self, &self->bag.kinds[kind], random))
      return false;
  return true;
}

static int32_t draw(tb_drawer *drawer, uint64_t *random, tb_move *moves) {
  scatter *self = (scatter *)drawer;
  const tb_cover *cover = self->bag.cover;
  self->moves = moves;
  while (!throw_all(self, random))
    continue;
  for (int32_t cell = 0; self->bag.filler != cover->gap_kind && cell < cover->end; cell++)
    if (cover->is_cell[cell])
      lay(self, tb_filler_move(&self->bag, cell));
  return self->count;
}

static bool passes_trial(scatter *self) {
  uint64_t random = 0;
  int32_t successes = 0;
  self->moves = TB_NEW(self->bag.cover->run, tb_move, tb_most_moves(self->bag.cover));
  while (self->throws < TRIAL_THROWS && successes < TRIAL_SUCCESSES)
    successes += throw_all(self, &random);
  tb_free(self->bag.cover->run, self->moves);
  return successes == TRIAL_SUCCESSES;
}

tb_drawer *tb_scatter_drawer(const tb_cover *cover) {
  scatter made = {.drawer.draw = draw};
  if (!tb_few_new(cover, MOST_PIECES, &made.bag))
    return NULL;
  tb_few_list_moves(&made.bag);
  made.covered_in = TB_NEW(cover->run, uint64_t, cover->end);
  if (!passes_trial(&made)) {
    tb_free(cover->run, made.covered_in);
    tb_few_free(&made.bag);
    return NULL;
  }
  scatter *self = TB_NEW(cover->run, scatter, 1);
  *self = made;
  return &self->drawer;
}
