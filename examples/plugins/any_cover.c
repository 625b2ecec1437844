/* A strategy on the cover alone, so it counts the solutions of boards and of DLX files alike.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) any_cover.c -o any_cover.so
 *   tilebench solve count queens.dlx --strategy ./any_cover.so */
#include <tilebench/cover.h>

enum { MOST_CELLS = 10000 }; /* keeps the recursion within the stack */

typedef struct {
  const tb_cover *cover;
  tb_matrix matrix;
  int32_t *uses, *colours; /* by item */
  tb_move *path;
  uint64_t solutions;
} search;

/* `sign` is +1 to choose the option, and -1 to take it back. Returns whether all its items had room. */
static bool choose(search *self, int32_t option, int32_t sign) {
  const tb_matrix *matrix = &self->matrix;
  bool fits = true;
  for (int32_t entry = matrix->options.starts[option]; entry < matrix->options.starts[option + 1]; entry++) {
    int32_t item = matrix->options.items[entry], colour = matrix->colours ? matrix->colours[entry] : 0;
    if (self->uses[item] == 0)
      self->colours[item] = colour;
    self->uses[item] += sign;
    fits &= self->uses[item] <= matrix->ranges[item].most || (colour != 0 && colour == self->colours[item]);
  }
  return fits;
}

static bool is_solution(const search *self) {
  for (int32_t item = 0; item < self->matrix.over.count; item++)
    if (self->uses[item] < self->matrix.ranges[item].least)
      return false;
  return true;
}

/* Every option has a cell, so it is enough to branch on the first cell that is not covered. */
static void search_from(search *self, int32_t cell, int32_t depth) {
  if (!tb_visit(self->cover->run))
    return;
  while (cell < self->cover->cell_count && self->uses[cell] > 0)
    cell++;
  if (cell == self->cover->cell_count) {
    if (is_solution(self) && self->solutions++ == 0)
      tb_report_moves(self->cover, self->path, depth);
    return;
  }
  const tb_lists *over = &self->matrix.over;
  for (int32_t i = over->starts[cell]; i < over->starts[cell + 1]; i++) {
    self->path[depth] = self->matrix.moves[over->items[i]];
    if (choose(self, over->items[i], +1))
      search_from(self, cell, depth + 1);
    choose(self, over->items[i], -1);
  }
}

static void count(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  search self = {.cover = tb_cover_new(run, instance, TB_UPRIGHT, true)};
  if (self.cover->cell_count > MOST_CELLS) {
    tb_refuse(run, "it takes small covers only");
    return;
  }
  self.matrix = tb_matrix_new(self.cover);
  self.uses = TB_NEW(run, int32_t, self.matrix.over.count);
  self.colours = TB_NEW(run, int32_t, self.matrix.over.count);
  self.path = TB_NEW(run, tb_move, self.cover->cell_count);
  search_from(&self, 0, 0);
  tb_report_count(run, &self.solutions, 1);
}

TB_STRATEGY_PLUGIN(.name = "any-cover", .summary = "recursion on the cover's matrix",
                   .solve = TB_SOLVES(TB_COUNT, count, TB_TILE, count),
                   .features = TB_RANGES | TB_GAPS | TB_ANY_COVER);
