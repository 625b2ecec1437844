/* The input of Knuth's exact cover programs: a line of items, and then a line for each option. */
#include "cover/export.h"
#include "cover/lists.h"

enum { LONGEST_SIDE_WITH_COMMA = 1000 }; /* a name has 8 characters at most */

static bool has_room_for_comma(const tb_grid *board) {
  return board->height <= LONGEST_SIDE_WITH_COMMA || board->width <= LONGEST_SIDE_WITH_COMMA;
}

static void print_name(tb_exporter *out, const tb_export_column *column) {
  if (column->piece)
    tb_export_printf(out, "p%d", column->piece);
  else if (has_room_for_comma(&out->instance->board))
    tb_export_printf(out, "%d,%d", column->cell.row, column->cell.col);
  else
    tb_export_printf(out, "%04d%04d", column->cell.row, column->cell.col);
}

static bool is_secondary(const tb_export_column *column) {
  return column->least == 0 && column->most == 1;
}

static void explain(tb_exporter *out) {
  bool has_multiplicities = false;
  for (int32_t i = 0; i < out->column_count; i++)
    has_multiplicities |= out->columns[i].most > 1;
  tb_export_question(out);
  tb_export_comment(out, has_multiplicities ? "For Knuth's DLX3 or SSMCC, since items have multiplicities."
                                            : "For Knuth's DLX1, DLX3, SSXCC or SSMCC.");
  tb_export_comment(out, "Each solution is one tiling.");
  tb_export_comment(out, out->goal == TB_GOAL_COUNT
                             ? "The answer is the number of solutions."
                             : "The answer is 1 if there is a solution, and 0 if not.");
  tb_export_comment(out, has_room_for_comma(&out->instance->board)
                             ? "An item is a cell, as ROW,COLUMN, or the copies of piece N, as pN."
                             : "An item is a cell, as RRRRCCCC, or the copies of piece N, as pN.");
  if (out->cover->cell_count == 0)
    tb_export_comment(out, "There must be an item, so 'empty' stands for the board, and has one option.");
  tb_export_placements(out);
}

static void print_items(tb_exporter *out, bool secondary, const char *before_first) {
  bool has_printed = false;
  for (int32_t i = 0; i < out->column_count; i++) {
    const tb_export_column *column = &out->columns[i];
    if (is_secondary(column) != secondary)
      continue;
    tb_export_printf(out, "%s", has_printed ? " " : before_first);
    has_printed = true;
    if (column->most > 1 && column->least < column->most)
      tb_export_printf(out, "%d:", column->least);
    if (column->most > 1)
      tb_export_printf(out, "%d|", column->most);
    print_name(out, column);
  }
}

/* An exact cover keeps its names, and its options their numbers. */
static void write_as_given(tb_exporter *out) {
  size_t length;
  out->text = tb_dlx_write(out->instance->exact_cover, &length);
  if (!out->text) {
    tb_stop(out->cover->run, TB_MEMORY_LIMIT);
    return;
  }
  tb_export_question(out);
  tb_export_bytes(out, out->text, length);
}

static void write_dlx(tb_exporter *out) {
  if (out->instance->exact_cover) {
    write_as_given(out);
    return;
  }
  const tb_lists *options = &out->matrix.options;
  bool is_empty = out->cover->cell_count == 0;
  explain(out);
  tb_export_printf(out, "%s", is_empty ? "empty" : "");
  print_items(out, false, is_empty ? " " : "");
  print_items(out, true, " | ");
  tb_export_printf(out, "\n%s", is_empty ? "empty\n" : "");
  for (int32_t row = 0; row < options->count; row++)
    TB_FOR_EACH_IN (item, options, row) {
      print_name(out, &out->columns[*item]);
      tb_export_printf(out, "%c", item + 1 < tb_list(options, row + 1) ? ' ' : '\n');
    }
}

const tb_export_format TB_DLX_FORMAT = {
    .name = "dlx", .comment = "|", .row_label = "option ", .write = write_dlx};
