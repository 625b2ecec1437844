#include "engines/count/few/clashes.h"

#include "cover/lists.h"
#include "runtime/heap.h"
#include "runtime/work.h"

typedef struct {
  const tb_cover *cover;
  tb_lists over;  /* by cell: the placements of the other kind */
  uint64_t *set;  /* empty between placements */
  int32_t *words; /* of that set, which are not 0 */
  int32_t word_count;
} clash_finder;

static tb_lists placements_by_cell(const tb_cover *cover, const tb_few_kind *kind) {
  tb_lists cells = tb_lists_new(cover->run, kind->count, kind->count * kind->size);
  for (; kind->moves && cells.count < kind->count; cells.count++) {
    tb_move move = kind->moves[cells.count];
    int32_t first = cells.starts[cells.count];
    for (int32_t i = 0; i < kind->size; i++)
      cells.items[first + i] = move.anchor + cover->stencils[move.stencil].offsets[i];
    cells.starts[cells.count + 1] = first + kind->size;
    tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)kind->size);
  }
  tb_lists over = tb_lists_new(cover->run, cover->end, tb_lists_total(&cells));
  tb_lists_invert(cover->run, &cells, cover->end, &over);
  tb_checkpoint(cover->run, 0);
  TB_FREE_ALL(cover->run, cells.starts, cells.items);
  return over;
}

static void find_clashes(clash_finder *self, tb_move move) {
  while (self->word_count > 0)
    self->set[self->words[--self->word_count]] = 0;
  const tb_stencil *stencil = &self->cover->stencils[move.stencil];
  uint64_t work = 0;
  for (int32_t i = 0; i < stencil->size; i++)
    TB_FOR_EACH_IN (other, &self->over, move.anchor + stencil->offsets[i]) {
      int32_t word = *other >> 6;
      if (self->set[word] == 0)
        self->words[self->word_count++] = word;
      self->set[word] |= UINT64_C(1) << (*other & 63);
      work += TB_WORK_TEST;
    }
  tb_checkpoint(self->cover->run, work);
}

/* A first pass finds the room that they need. */
tb_clashes tb_clashes_new(const tb_cover *cover, const tb_few_kind *from, const tb_few_kind *to) {
  tb_run *run = cover->run;
  clash_finder finder = {.cover = cover, .over = placements_by_cell(cover, to)};
  finder.set = TB_NEW(run, uint64_t, tb_words_for(to->count));
  finder.words = TB_NEW(run, int32_t, tb_words_for(to->count));
  tb_clashes clashes = {.starts = TB_NEW(run, size_t, from->count + 1)};
  int32_t count = from->moves ? from->count : 0;
  for (int32_t i = 0; i < count; i++) {
    find_clashes(&finder, from->moves[i]);
    clashes.starts[i + 1] = clashes.starts[i] + (size_t)finder.word_count;
  }
  clashes.words = TB_NEW(run, int32_t, clashes.starts[count]);
  clashes.bits = TB_NEW(run, uint64_t, clashes.starts[count]);
  for (int32_t i = 0; i < count; i++) {
    find_clashes(&finder, from->moves[i]);
    for (int32_t k = 0; k < finder.word_count; k++) {
      clashes.words[clashes.starts[i] + k] = finder.words[k];
      clashes.bits[clashes.starts[i] + k] = finder.set[finder.words[k]];
    }
  }
  TB_FREE_ALL(run, finder.over.starts, finder.over.items, finder.set, finder.words);
  return clashes;
}

void tb_clashes_free(tb_run *run, tb_clashes *clashes) {
  TB_FREE_ALL(run, clashes->starts, clashes->words, clashes->bits);
}
