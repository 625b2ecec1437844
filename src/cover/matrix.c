/* Lists a cover in full. */
#include "cover/lists.h"
#include "cover/supply.h"
#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/work.h"

enum { MOST_ENTRIES = 1 << 30, NO_ITEM = -1 };

typedef struct {
  const tb_cover *cover;
  int32_t *ranks;     /* by cell */
  int32_t *kind_item; /* by kind */
  int32_t first_side, item_count;
  int32_t *row; /* room for the items of one option */
  int32_t options, entries;
} matrix_writer;

static tb_item *number_items(matrix_writer *writer) {
  const tb_cover *cover = writer->cover;
  bool is_exact = tb_problem_of(cover->run)->is_exact_cover;
  tb_item *ranges =
      TB_NEW(cover->run, tb_item, cover->cell_count + cover->kind_count + cover->side_item_count);
  int32_t count = 0;
  while (count < cover->cell_count)
    ranges[count++] = (tb_item){is_exact, 1};
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    int32_t copies = cover->kinds[kind].copies;
    writer->kind_item[kind] = copies > 0 ? count : NO_ITEM;
    if (copies > 0)
      ranges[count++] = (tb_item){is_exact ? tb_least_copies(cover, kind) : 0, copies};
  }
  writer->first_side = count;
  for (int32_t side = 0; side < cover->side_item_count; side++)
    ranges[count++] = cover->side_items[side];
  writer->item_count = count;
  return ranges;
}

/* Returns the number of the move's items, which is 0 if it does not fit. */
static int32_t write_row(const matrix_writer *writer, tb_move move) {
  const tb_stencil *stencil = &writer->cover->stencils[move.stencil];
  if (!tb_move_ranks(writer->cover, move, writer->ranks, writer->row))
    return 0;
  int32_t length = stencil->size;
  if (writer->kind_item[stencil->kind] != NO_ITEM)
    writer->row[length++] = writer->kind_item[stencil->kind];
  tb_range uses = tb_uses_of(writer->cover, move.stencil);
  for (int32_t i = uses.first; i < uses.end; i++)
    writer->row[length++] = writer->first_side + writer->cover->uses[i].item;
  return length;
}

static void add_option(const matrix_writer *writer, tb_move move, int32_t length, tb_matrix *matrix) {
  const tb_stencil *stencil = &writer->cover->stencils[move.stencil];
  matrix->moves[matrix->options.count] = move;
  matrix->worths[matrix->options.count] = stencil->worth;
  tb_lists_append(&matrix->options, writer->row, length);
  tb_range uses = tb_uses_of(writer->cover, move.stencil);
  int32_t entry = tb_lists_total(&matrix->options) - (uses.end - uses.first);
  for (int32_t i = uses.first; matrix->colours && i < uses.end; i++)
    matrix->colours[entry++] = writer->cover->uses[i].colour;
}

/* Counts the options and their entries, and adds them to the matrix if there is one. */
static void write_options(matrix_writer *writer, tb_matrix *matrix) {
  const tb_cover *cover = writer->cover;
  writer->options = writer->entries = 0;
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (!cover->is_cell[cell])
      continue;
    TB_FOR_EACH_MOVE (move, cover, cell) {
      int32_t length = write_row(writer, move);
      if (length > 0 && matrix)
        add_option(writer, move, length, matrix);
      writer->options += length > 0;
      writer->entries += length;
      if (writer->entries > MOST_ENTRIES)
        tb_stop(cover->run, TB_MEMORY_LIMIT);
      tb_checkpoint(cover->run, TB_WORK_LOOK_UP * (uint64_t)cover->stencils[move.stencil].size);
    }
  }
}

tb_matrix tb_matrix_new(const tb_cover *cover) {
  tb_run *run = cover->run;
  matrix_writer writer = {.cover = cover,
                          .ranks = tb_rank_cells(cover),
                          .kind_item = TB_NEW(run, int32_t, cover->kind_count),
                          .row = TB_NEW(run, int32_t, cover->largest_size + 1 + cover->side_item_count)};
  tb_matrix matrix = {.ranges = number_items(&writer)};
  write_options(&writer, NULL);
  matrix.options = tb_lists_new(run, writer.options, writer.entries);
  matrix.colours = cover->colour_count ? TB_NEW(run, int32_t, writer.entries) : NULL;
  matrix.worths = TB_NEW(run, int32_t, writer.options);
  matrix.moves = TB_NEW(run, tb_move, writer.options);
  write_options(&writer, &matrix);
  tb_free(run, writer.ranks);
  tb_free(run, writer.kind_item);
  tb_free(run, writer.row);
  matrix.over = tb_lists_new(run, writer.item_count, writer.entries);
  tb_lists_invert(run, &matrix.options, writer.item_count, &matrix.over);
  tb_checkpoint(run, 0);
  return matrix;
}

void tb_matrix_free(tb_run *run, tb_matrix *matrix) {
  TB_FREE_ALL(run, matrix->ranges, matrix->options.starts, matrix->options.items, matrix->over.starts,
              matrix->over.items, matrix->colours, matrix->worths, matrix->moves);
}
