/* A 0-1 program in the CPLEX LP format. The binary variable xN is placement N. */
#include "cover/export.h"
#include "cover/lists.h"

enum { TERMS_A_LINE = 8 };

static void explain(tb_exporter *out) {
  tb_export_question(out);
  if (out->goal == TB_GOAL_MAXIMIZE)
    tb_export_comment(out, "Each integer solution is one packing, and the answer is the integer optimum.\n"
                           "The optimum of the relaxation is only an upper bound.");
  else if (out->goal == TB_GOAL_COUNT)
    tb_export_comment(out,
                      "Integer solutions match the instance's one to one, and the answer is their number.\n"
                      "The objective means nothing: a solver that does not count only says if that is 0.");
  else
    tb_export_comment(out,
                      "The answer is 1 if there is an integer solution, and 0 if the program is infeasible.\n"
                      "The objective is 1 at every solution.");
  if (out->matrix.options.count == 0)
    tb_export_comment(out, "There must be a variable, so x1 stands for no placement, and is fixed.");
  tb_export_placements(out);
}

static void break_long_line(tb_exporter *out, int32_t index) {
  if (index > 0 && index % TERMS_A_LINE == 0)
    tb_export_printf(out, "\n  ");
}

static void print_sum(tb_exporter *out, const tb_export_column *column) {
  for (int32_t i = 0; i < column->row_count; i++) {
    break_long_line(out, i);
    tb_export_printf(out, "%s x%d", i > 0 ? " +" : "", column->rows[i] + 1);
  }
  if (column->row_count == 0)
    tb_export_printf(out, " 0 x1");
}

static void print_worths(tb_exporter *out) {
  for (int32_t row = 0; row < out->matrix.options.count; row++) {
    break_long_line(out, row);
    tb_export_printf(out, "%s %d x%d", row > 0 ? " +" : "", out->matrix.worths[row], row + 1);
  }
}

/* A yes is the optimum 1, so that it is read as any other answer is. The first item is a cell, and so is used
 * exactly once. */
static void print_objective(tb_exporter *out) {
  bool has_options = out->matrix.options.count > 0;
  tb_export_printf(out, "Maximize\n worth:");
  if (out->goal == TB_GOAL_MAXIMIZE && has_options)
    print_worths(out);
  else if (out->goal == TB_GOAL_DECIDE && has_options)
    print_sum(out, &out->columns[0]);
  else
    tb_export_printf(out, " %d x1", out->goal == TB_GOAL_DECIDE && out->cover->cell_count == 0);
  tb_export_printf(out, "\n");
}

static void print_constraint(tb_exporter *out, const tb_export_column *column, const char *suffix,
                             const char *relation, int32_t limit) {
  if (out->instance->exact_cover) {
    tb_export_printf(out, " item_%td%s:", column - out->columns + 1, suffix);
  } else if (column->piece) {
    tb_export_printf(out, " piece_%d%s:", column->piece, suffix);
  } else {
    tb_export_printf(out, " cell_");
    tb_export_cell(out, column->cell, "_");
    tb_export_printf(out, ":");
  }
  print_sum(out, column);
  tb_export_printf(out, " %s %d\n", relation, limit);
}

static void print_column(tb_exporter *out, const tb_export_column *column) {
  if (column->least == column->most) {
    print_constraint(out, column, "", "=", column->most);
    return;
  }
  if (column->least > 0)
    print_constraint(out, column, "_least", ">=", column->least);
  if (column->row_count > 0)
    print_constraint(out, column, "_most", "<=", column->most);
}

/* The variable is 1 if some option of its list is chosen, and 0 otherwise. */
static void print_union(tb_exporter *out, int32_t index) {
  int32_t any = out->matrix.options.count + index + 1, terms = 0;
  TB_FOR_EACH_IN (option, &out->unions, index)
    tb_export_printf(out, " colour_%d_%d: x%d - x%d >= 0\n", index + 1, *option + 1, any, *option + 1);
  tb_export_printf(out, " colour_%d: x%d", index + 1, any);
  TB_FOR_EACH_IN (option, &out->unions, index) {
    break_long_line(out, ++terms);
    tb_export_printf(out, " - x%d", *option + 1);
  }
  tb_export_printf(out, " <= 0\n");
}

static void write_lp(tb_exporter *out) {
  int32_t rows = out->matrix.options.count + out->unions.count;
  explain(out);
  print_objective(out);
  tb_export_printf(out, "Subject To\n");
  if (rows == 0)
    tb_export_printf(out, " nothing: x1 = %d\n", out->goal == TB_GOAL_DECIDE);
  for (int32_t i = 0; i < out->column_count; i++)
    print_column(out, &out->columns[i]);
  for (int32_t i = 0; i < out->unions.count; i++)
    print_union(out, i);
  tb_export_printf(out, "Binary\n x1");
  for (int32_t row = 1; row < rows; row++) {
    break_long_line(out, row);
    tb_export_printf(out, " x%d", row + 1);
  }
  tb_export_printf(out, "\nEnd\n");
}

const tb_export_format TB_LP_FORMAT = {
    .name = "lp", .comment = "\\", .row_label = "x", .can_maximize = true, .write = write_lp};
