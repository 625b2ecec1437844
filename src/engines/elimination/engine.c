#include "engines/elimination/engine.h"

#include "cover/cell_order.h"
#include "cover/grid.h"
#include "cover/report.h"
#include "engines/count/engines.h"
#include "engines/elimination/descent.h"
#include "runtime/heap.h"

enum { MOST_WIDTH = 64 * TB_MOST_TREE_KEY_WORDS, WORK_AN_ENTRY = 12 };

typedef struct {
  tb_matrix matrix;
  tb_elimination_order order;
  int32_t most_width;
  bool has_tables;
  tb_tree_tables tables;
} eliminator;

int32_t tb_width_that_beats_a_sweep(const tb_cover *cover) {
  enum { MOST = 24 }; /* a join may pair every row of one table with every row of another */
  enum { EASY_WINDOW = 24 };
  int32_t window = tb_rough_window(cover);
  return window < EASY_WINDOW || tb_is_rectangle(cover) ? 0 : TB_MIN(window / 2, MOST);
}

void *tb_elimination_new(tb_task *task, int32_t most_width) {
  if (task->cover->colour_count > 0 || !tb_may_list_options(task))
    return NULL;
  eliminator *self = TB_NEW(task->run, eliminator, 1);
  self->most_width = TB_MIN(most_width, MOST_WIDTH);
  self->matrix = tb_matrix_new(task->cover);
  self->order = tb_elimination_order_new(task, &self->matrix);
  task->work += WORK_AN_ENTRY * (uint64_t)tb_lists_total(&self->matrix.options);
  return self;
}

static void *start_elimination(tb_task *task) {
  if (task->is_alone)
    return tb_elimination_new(task, MOST_WIDTH);
  int32_t most_width = tb_width_that_beats_a_sweep(task->cover);
  return most_width > 0 ? tb_elimination_new(task, most_width) : NULL;
}

tb_outcome tb_elimination_find_order(void *state, uint64_t until) {
  eliminator *self = state;
  return tb_extend_elimination_order(&self->order, self->most_width, until);
}

static bool has_tables(const void *state) {
  return ((const eliminator *)state)->has_tables;
}

static void end_elimination(void *state) {
  eliminator *self = state;
  tb_run *run = self->order.task->run;
  if (self->has_tables)
    tb_free_tables(&self->tables);
  tb_elimination_order_free(&self->order);
  tb_matrix_free(run, &self->matrix);
  tb_free(run, self);
}

/* An item without options is at no node of the tree. */
static bool lacks_options(const tb_matrix *matrix) {
  for (int32_t item = 0; item < matrix->over.count; item++)
    if (tb_list_length(&matrix->over, item) == 0 && matrix->ranges[item].least > 0)
      return true;
  return false;
}

static tb_table_values values_for(tb_run *run) {
  if (!tb_problem_of(run)->is_exact_cover)
    return TB_BEST_WORTHS;
  return tb_problem_of(run)->goal == TB_GOAL_COUNT ? TB_COUNTS : TB_NO_VALUES;
}

static void report_count(tb_task *task, const tb_node_table *root) {
  tb_cover_count *result = task->shared;
  result->tilings =
      (tb_tilings){.limbs = TB_NEW(task->run, uint64_t, root->value_words), .limb_count = root->value_words};
  tb_copy_words(result->tilings.limbs, root->values, root->value_words);
  if (!task->cover->whole)
    tb_report_classes(task->run, result->tilings, result->class_size);
}

static void report(tb_task *task, tb_tree_tables *tables) {
  if (tables->kind == TB_COUNTS)
    report_count(task, tb_last_table(tables));
  if (task->cover->whole)
    return;
  tb_move *moves = TB_NEW(task->run, tb_move, tb_most_moves(task->cover));
  tb_report_moves(task->cover, moves, tb_descend(tables, NULL, 0, moves));
  tb_free(task->run, moves);
}

static tb_outcome resume_elimination(tb_task *task, void *state, uint64_t until) {
  eliminator *self = state;
  if (!self->has_tables) {
    tb_outcome outcome = tb_elimination_find_order(self, until);
    if (outcome != TB_FINISHED)
      return outcome;
    if (lacks_options(&self->matrix))
      return TB_FINISHED;
    tb_table_values kind = values_for(task->run);
    self->has_tables = true;
    bool keeps_values = kind == TB_COUNTS ? ((tb_cover_count *)task->shared)->is_for_numbers : true;
    if (!tb_start_tables(&self->tables, &self->order, kind, keeps_values))
      return TB_GAVE_UP;
  }
  tb_outcome outcome = tb_fill_tables(&self->tables, until);
  if (outcome == TB_FINISHED && tb_last_table(&self->tables)->rows > 0)
    report(task, &self->tables);
  return outcome;
}

int32_t tb_eliminated_tiling(void *state, uint64_t *random, uint64_t number, tb_move *moves) {
  return tb_descend(&((eliminator *)state)->tables, random, number, moves);
}

const tb_engine tb_elimination_engine = {
    .name = "elimination",
    .summary = "dynamic programming over a tree decomposition",
    .problems = 1 << TB_COUNT | 1 << TB_TILE | 1 << TB_PACK,
    .limits = "it takes no colours, and no cover so wide that a node of its tree has over 256 items",
    .by_covers = true,
    .start = start_elimination,
    .resume = resume_elimination,
    .has_end_in_sight = has_tables,
    .end = end_elimination,
};
