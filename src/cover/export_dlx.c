/* The input of Knuth's exact cover programs: a line of items, and then a line for each option. */
#include "cover/export.h"
#include "cover/lists.h"

#include <stdio.h>
#include <string.h>

/* His programs take names of up to 8 characters, and colours of one. */
enum { LONGEST_NAME = 8 };

static const char SHORT_COLOURS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                    "!\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

typedef enum { WITH_COMMAS, WITH_FOUR_DIGITS, BY_NUMBER } cell_naming;

static cell_naming choose_naming(const tb_instance *instance) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int32_t count = tb_coordinate_count(lattice), length = count - 1, last[3];
  tb_point_to_coordinates(lattice, tb_point_minus(tb_grid_sides(&instance->board), (tb_point){1, 1, 1}),
                          last);
  for (int32_t i = 0; i < count; i++)
    length += snprintf(NULL, 0, "%d", last[i]);
  if (length <= LONGEST_NAME)
    return WITH_COMMAS;
  return count == 2 ? WITH_FOUR_DIGITS : BY_NUMBER;
}

static void print_name(tb_exporter *out, cell_naming naming, const tb_export_column *column) {
  if (column->piece)
    tb_export_printf(out, "p%d", column->piece);
  else if (naming == WITH_COMMAS)
    tb_export_cell(out, column->cell, ",");
  else if (naming == WITH_FOUR_DIGITS)
    tb_export_printf(out, "%04d%04d", column->cell.row, column->cell.col);
  else
    tb_export_printf(out, "c%d", column->cell.row * out->instance->board.width + column->cell.col);
}

static const char *describe_naming(const tb_instance *instance, cell_naming naming) {
  if (naming == WITH_COMMAS)
    return tb_coordinate_count(tb_instance_lattice(instance)) == 2 ? "ROW,COLUMN" : "its coordinates";
  return naming == WITH_FOUR_DIGITS ? "RRRRCCCC" : "cN for the Nth of the board's box from 0";
}

static bool is_secondary(const tb_export_column *column) {
  return column->least == 0 && column->most == 1;
}

static void explain(tb_exporter *out, cell_naming naming) {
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
  tb_export_printf(out, "| An item is a cell, as %s, or the copies of piece N, as pN.\n",
                   describe_naming(out->instance, naming));
  if (out->cover->cell_count == 0)
    tb_export_comment(out, "There must be an item, so 'empty' stands for the board, and has one option.");
  tb_export_placements(out);
}

static void print_items(tb_exporter *out, cell_naming naming, bool secondary, const char *before_first) {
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
    print_name(out, naming, column);
  }
}

static bool has_longer_name(char *const *names, int32_t count, size_t longest) {
  for (int32_t i = 0; i < count; i++)
    if (strlen(names[i]) > longest)
      return true;
  return false;
}

static char **new_names(tb_run *run, int32_t count, size_t longest) {
  char **names = TB_NEW(run, char *, count), *room = TB_NEW(run, char, (size_t)count *(longest + 1));
  for (int32_t i = 0; i < count; i++)
    names[i] = room + (size_t)i * (longest + 1);
  return names;
}

static tb_exact_cover with_short_names(tb_run *run, const tb_exact_cover *given) {
  tb_exact_cover cover = *given;
  if (has_longer_name(cover.item_names, cover.item_count, LONGEST_NAME)) {
    cover.item_names = new_names(run, cover.item_count, LONGEST_NAME);
    for (int32_t i = 0; i < cover.item_count; i++)
      snprintf(cover.item_names[i], LONGEST_NAME + 1, "%x", (unsigned)i + 1);
  }
  if ((size_t)cover.colour_count <= strlen(SHORT_COLOURS) &&
      has_longer_name(cover.colour_names, cover.colour_count, 1)) {
    cover.colour_names = new_names(run, cover.colour_count, 1);
    for (int32_t i = 0; i < cover.colour_count; i++)
      cover.colour_names[i][0] = SHORT_COLOURS[i];
  }
  return cover;
}

/* The options of an exact cover keep their numbers. */
static void write_as_given(tb_exporter *out) {
  const tb_exact_cover *given = out->instance->exact_cover;
  tb_exact_cover cover = with_short_names(out->cover->run, given);
  size_t length;
  out->text = tb_dlx_write(&cover, &length);
  if (!out->text) {
    tb_stop(out->cover->run, TB_MEMORY_LIMIT);
    return;
  }
  tb_export_question(out);
  if (cover.item_names != given->item_names)
    tb_export_comment(out,
                      "Some names are too long for Knuth's programs, so items are numbered, in hexadecimal.");
  if (cover.colour_names != given->colour_names)
    tb_export_comment(out, "Knuth's programs take colours of one character, so these are a, b, c and so on.");
  tb_export_bytes(out, out->text, length);
}

static void write_dlx(tb_exporter *out) {
  if (out->instance->exact_cover) {
    write_as_given(out);
    return;
  }
  const tb_lists *options = &out->matrix.options;
  bool is_empty = out->cover->cell_count == 0;
  cell_naming naming = choose_naming(out->instance);
  explain(out, naming);
  tb_export_printf(out, "%s", is_empty ? "empty" : "");
  print_items(out, naming, false, is_empty ? " " : "");
  print_items(out, naming, true, " | ");
  tb_export_printf(out, "\n%s", is_empty ? "empty\n" : "");
  for (int32_t row = 0; row < options->count; row++)
    TB_FOR_EACH_IN (item, options, row) {
      print_name(out, naming, &out->columns[*item]);
      tb_export_printf(out, "%c", item + 1 < tb_list(options, row + 1) ? ' ' : '\n');
    }
}

const tb_export_format TB_DLX_FORMAT = {
    .name = "dlx", .comment = "|", .row_label = "option ", .write = write_dlx};
