#include "cover/export.h"

#include "cover/geometry.h"
#include "cover/lists.h"
#include "model/error.h"
#include "model/twins.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <internal/text.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const tb_export_format *const FORMATS[] = {&TB_DLX_FORMAT, &TB_CNF_FORMAT, &TB_LP_FORMAT};

enum {
  FORMAT_COUNT = sizeof FORMATS / sizeof(const tb_export_format *),
  LONGEST_PRINT = 256,
  NUMBERS_A_LINE = 32, /* some readers of LP take no line over 255 characters */
};

static void flush(tb_exporter *out) {
  if (!out->write(out->buffer, out->buffered, out->context)) {
    tb_stop(out->cover->run, TB_INTERRUPTED);
    tb_escape(out->cover->run);
  }
  out->buffered = 0;
}

void tb_export_printf(tb_exporter *out, const char *format, ...) {
  if (out->buffered + LONGEST_PRINT > sizeof out->buffer)
    flush(out);
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(out->buffer + out->buffered, LONGEST_PRINT, format, arguments);
  va_end(arguments);
  out->buffered += (size_t)TB_MIN(length, LONGEST_PRINT - 1);
}

void tb_export_bytes(tb_exporter *out, const char *bytes, size_t length) {
  for (size_t done = 0; done < length; done += LONGEST_PRINT - 1)
    tb_export_printf(out, "%.*s", (int)TB_MIN(length - done, LONGEST_PRINT - 1), bytes + done);
}

void tb_export_comment(tb_exporter *out, const char *lines) {
  while (*lines) {
    int length = (int)strcspn(lines, "\n");
    tb_export_printf(out, "%s %.*s\n", out->format->comment, length, lines);
    lines += length + (lines[length] != '\0');
  }
}

static void print_point(tb_exporter *out, tb_point point, const char *separator) {
  const tb_lattice *lattice = tb_instance_lattice(out->instance);
  int32_t at[3];
  tb_point_to_coordinates(lattice, point, at);
  if (tb_coordinate_count(lattice) == 2)
    tb_export_printf(out, "%d%s%d", at[0], separator, at[1]);
  else
    tb_export_printf(out, "%d%s%d%s%d", at[0], separator, at[1], separator, at[2]);
}

void tb_export_cell(tb_exporter *out, tb_cell cell, const char *separator) {
  print_point(out, tb_grid_point(&out->instance->board, cell), separator);
}

static void describe_board(tb_exporter *out) {
  const tb_instance *instance = out->instance;
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point sides = tb_grid_sides(&instance->board);
  if (lattice->has_layers)
    tb_export_printf(out, "%d by ", sides.layer);
  tb_export_printf(out, "%d by %d", sides.row, sides.col / lattice->part_count);
  if (instance->lattice != TB_SQUARE)
    tb_export_printf(out, " on the %s lattice", lattice->name);
  const char *before = " that wraps round its ";
  for (int32_t axis = 0; axis < TB_AXES; axis++)
    if (instance->wrap >> axis & 1) {
      tb_export_printf(out, "%s%s", before, TB_AXIS_NAMES[axis]);
      before = " and ";
    }
}

void tb_export_question(tb_exporter *out) {
  const tb_instance *instance = out->instance;
  const tb_exact_cover *listed = instance->exact_cover;
  if (listed) {
    tb_export_printf(out, "%s tilebench %s: an exact cover. Items: %d. Options: %d.\n", out->format->comment,
                     tb_problem_name(instance->problem), listed->item_count, listed->option_count);
    return;
  }
  tb_export_printf(out, "%s tilebench %s: a board of ", out->format->comment,
                   tb_problem_name(instance->problem));
  describe_board(out);
  tb_export_printf(out, ", with %d free cells and %d placements.\n", out->cover->cell_count,
                   out->matrix.options.count);
}

static void list_placement(tb_exporter *out, int32_t row) {
  const tb_export_format *format = out->format;
  const tb_stencil *stencil = &out->cover->stencils[out->matrix.moves[row].stencil];
  const int32_t *cells = out->matrix.options.items + out->matrix.options.starts[row];
  tb_export_printf(out, "%s %s%d: ", format->comment, format->row_label, row + 1);
  if (stencil->kind < out->instance->piece_count)
    tb_export_printf(out, "piece %d on", stencil->kind + 1);
  else
    tb_export_printf(out, "a gap on");
  int32_t cells_a_line = NUMBERS_A_LINE / tb_coordinate_count(tb_instance_lattice(out->instance));
  for (int32_t i = 0; i < stencil->size; i++) {
    if (i > 0 && i % cells_a_line == 0)
      tb_export_printf(out, "\n%s   and", format->comment);
    tb_export_printf(out, " (");
    tb_export_cell(out, out->columns[cells[i]].cell, ",");
    tb_export_printf(out, ")");
  }
  tb_export_printf(out, "\n");
}

static void list_options(tb_exporter *out) {
  tb_export_comment(
      out,
      "Options count from 1, as they were given. A blank says that the option before it is not\nchosen.");
  for (int32_t row = 0; row < out->matrix.options.count; row++) {
    int32_t option = tb_move_placement(out->cover, out->matrix.moves[row]).piece;
    tb_export_printf(out, "%s %s%d: ", out->format->comment, out->format->row_label, row + 1);
    if (option >= 0)
      tb_export_printf(out, "option %d\n", option + 1);
    else
      tb_export_printf(out, "a blank\n");
  }
}

static void explain_cells(tb_exporter *out) {
  const tb_lattice *lattice = tb_instance_lattice(out->instance);
  tb_export_printf(out, "%s Pieces count from 1, as they were given, and a cell is %s from 0.\n",
                   out->format->comment,
                   out->instance->lattice == TB_SQUARE ? "(row,column)" : lattice->coordinates);
  tb_point origin = tb_board_origin(out->instance);
  if (origin.layer == 0 && origin.row == 0 && origin.col == 0)
    return;
  tb_export_printf(out, "%s In the board's own coordinates, (", out->format->comment);
  print_point(out, (tb_point){0}, ",");
  tb_export_printf(out, ") is [");
  print_point(out, origin, ", ");
  tb_export_printf(out, "].\n");
}

void tb_export_placements(tb_exporter *out) {
  if (out->instance->exact_cover) {
    list_options(out);
    return;
  }
  explain_cells(out);
  if (out->cover->kind_count > out->instance->piece_count)
    tb_export_comment(
        out, "A gap is laid on each cell that stays empty, so the pieces alone tell solutions apart.");
  for (int32_t row = 0; row < out->matrix.options.count; row++)
    list_placement(out, row);
}

static void fill_columns(tb_exporter *out) {
  const tb_matrix *matrix = &out->matrix;
  out->column_count = matrix->over.count;
  out->columns = TB_NEW(out->cover->run, tb_export_column, out->column_count);
  for (int32_t item = 0; item < out->column_count; item++)
    out->columns[item] = (tb_export_column){.rows = tb_list(&matrix->over, item),
                                            .row_count = tb_list_length(&matrix->over, item),
                                            .least = matrix->ranges[item].least,
                                            .most = matrix->ranges[item].most};
}

static void locate_columns(tb_exporter *out) {
  const tb_cover *cover = out->cover;
  tb_export_column *column = out->columns;
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell])
      (column++)->cell = tb_cell_on_board(cover, cell);
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    if (cover->kinds[kind].copies > 0)
      (column++)->piece = kind + 1;
}

typedef struct {
  int32_t colour, option;
} coloured_option;

static int by_colour(const void *left, const void *right) {
  const coloured_option *a = left, *b = right;
  return a->colour != b->colour ? a->colour - b->colour : a->option - b->option;
}

static int32_t colour_in(const tb_matrix *matrix, int32_t option, int32_t item) {
  int32_t entry = matrix->options.starts[option];
  while (matrix->options.items[entry] != item)
    entry++;
  return matrix->colours[entry];
}

/* Rewrites the item's column, with one variable in place of the options of each colour. */
static void unite_colours_of(tb_exporter *out, int32_t item, coloured_option *sorted) {
  tb_export_column *column = &out->columns[item];
  int32_t *rows = out->matrix.over.items + out->matrix.over.starts[item], count = column->row_count;
  for (int32_t i = 0; i < count; i++)
    sorted[i] = (coloured_option){colour_in(&out->matrix, rows[i], item), rows[i]};
  qsort(sorted, (size_t)count, sizeof *sorted, by_colour);
  tb_lists *unions = &out->unions;
  column->row_count = 0;
  for (int32_t i = 0; i < count; i++) {
    if (sorted[i].colour == 0) {
      rows[column->row_count++] = sorted[i].option;
    } else if (i == 0 || sorted[i].colour != sorted[i - 1].colour) {
      rows[column->row_count++] = out->matrix.options.count + unions->count;
      tb_lists_append(unions, &sorted[i].option, 1);
    } else {
      unions->items[unions->starts[unions->count]++] = sorted[i].option;
    }
  }
}

static void unite_colours(tb_exporter *out) {
  tb_run *run = out->cover->run;
  int32_t entries = tb_lists_total(&out->matrix.options);
  coloured_option *sorted = TB_NEW(run, coloured_option, out->matrix.options.count);
  out->unions = tb_lists_new(run, entries, entries);
  for (int32_t item = out->column_count - out->cover->side_item_count; item < out->column_count; item++)
    unite_colours_of(out, item, sorted);
}

/* A cover needs a run to own its memory. */
typedef struct {
  tb_context context; /* first, so that the run leads here */
  tb_exporter out;
} export_run;

static void write_instance(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_exporter *out = &((export_run *)run)->out;
  out->cover = tb_cover_new(run, instance, 0, true);
  out->matrix = tb_matrix_new(out->cover);
  fill_columns(out);
  if (!instance->exact_cover)
    locate_columns(out);
  if (out->matrix.colours)
    unite_colours(out);
  out->format->write(out);
  if (!tb_stopped(run))
    flush(out);
}

static const tb_export_format *find_format(const char *name, tb_error *error) {
  const char *names[FORMAT_COUNT];
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    if (!strcmp(name, FORMATS[i]->name))
      return FORMATS[i];
    names[i] = FORMATS[i]->name;
  }
  tb_unknown_name(error, "format", name, names, FORMAT_COUNT);
  return NULL;
}

static bool can_ask(const tb_export_format *format, const tb_instance *instance, tb_error *error) {
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  if (problem->has_figures)
    return TB_FAIL(error,
                   "%s cannot be written as %s or in any other format, since it has no board to cover; "
                   "every problem with a board can be written as lp",
                   problem->name, format->name);
  if (problem->goal == TB_GOAL_MAXIMIZE && !format->can_maximize)
    return TB_FAIL(error, "%s cannot be written as %s, which has nothing to maximise; lp can express it",
                   problem->name, format->name);
  if (tb_instance_features(instance) & TB_DISTINCT)
    return TB_FAIL(error,
                   "'distinct' cannot be written as %s or in any other format, since none can count "
                   "classes of tilings; without it, they count every tiling",
                   format->name);
  return true;
}

bool tb_export(const tb_instance *instance, const char *format_name, tb_export_writer *write, void *context,
               tb_error *error) {
  const tb_export_format *format = find_format(format_name, error);
  if (!format || !tb_instance_check(instance, NULL, error) || !can_ask(format, instance, error))
    return false;
  tb_twins twins;
  if (!tb_twins_find(instance, &twins))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  instance = tb_twins_pooled(&twins);
  export_run job = {.context = {.instance = instance, .request = &(tb_request){0}},
                    .out = {.format = format,
                            .instance = instance,
                            .goal = tb_problem_at(instance->problem)->goal,
                            .write = write,
                            .context = context}};
  tb_execute(&job.context, write_instance, NULL);
  tb_findings_free(&job.context.found);
  tb_twins_free(&twins);
  free(job.out.text);
  if (job.context.status == TB_UNSUPPORTED)
    return TB_FAIL(error, "%s", job.context.refusal);
  if (job.context.status == TB_MEMORY_LIMIT)
    return TB_FAIL(error, "the instance has too many placements to list");
  return job.context.status == TB_SOLVED || TB_FAIL(error, "the text could not be written");
}
