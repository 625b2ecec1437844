/* DIMACS CNF. Variable N is placement N. Every further variable is defined, in both directions, by those
 * before it, so that a tiling has exactly one model. */
#include "cover/export.h"
#include "cover/lists.h"
#include "runtime/numbers.h"

#include <inttypes.h>

enum {
  MOST_PAIRWISE = 8,  /* up to here, a clause for each pair is no more than a counter's four for each row */
  ALWAYS = INT32_MAX, /* a literal that is true */
  NEVER = -ALWAYS,
};

/* The header comes first and needs the totals, so all is encoded twice: once to count, and once to print. */
typedef struct {
  tb_exporter *out;
  bool prints;
  int32_t variables;
  int64_t clauses;
  int32_t *at_least; /* by j: the literal for "j or more of the column's rows so far are chosen" */
} cnf_encoder;

static void add_literal(cnf_encoder *cnf, int32_t literal) {
  if (cnf->prints && literal != NEVER)
    tb_export_printf(cnf->out, "%d ", literal);
}

static void end_clause(cnf_encoder *cnf) {
  cnf->clauses++;
  if (cnf->prints)
    tb_export_printf(cnf->out, "0\n");
}

static void add_clause(cnf_encoder *cnf, int32_t a, int32_t b, int32_t c) {
  if (a == ALWAYS || b == ALWAYS || c == ALWAYS)
    return;
  add_literal(cnf, a);
  add_literal(cnf, b);
  add_literal(cnf, c);
  end_clause(cnf);
}

static bool has_cap(const tb_export_column *column) {
  return column->most < column->row_count;
}

static bool is_pairwise(const tb_export_column *column) {
  return column->most == 1 && column->row_count <= MOST_PAIRWISE;
}

/* How far the column's counter must count, or 0 if it needs none. */
static int32_t counter_height(const tb_export_column *column) {
  if (column->least > column->row_count || is_pairwise(column))
    return 0;
  if (has_cap(column))
    return column->most;
  return column->least > 1 ? column->least : 0;
}

/* A new variable that is `had` or (`chosen` and `had_one_less`), where `had` implies `had_one_less`. */
static int32_t define_step(cnf_encoder *cnf, int32_t had, int32_t chosen, int32_t had_one_less) {
  int32_t has = ++cnf->variables;
  add_clause(cnf, -had, has, NEVER);
  add_clause(cnf, -chosen, -had_one_less, has);
  add_clause(cnf, -has, had, chosen);
  add_clause(cnf, -has, had_one_less, NEVER);
  return has;
}

/* A sequential counter, in unary. */
static void add_counter(cnf_encoder *cnf, const tb_export_column *column, int32_t height) {
  int32_t *at_least = cnf->at_least;
  at_least[0] = ALWAYS;
  for (int32_t j = 1; j <= height; j++)
    at_least[j] = NEVER;
  for (int32_t i = 0; i < column->row_count; i++) {
    int32_t chosen = column->rows[i] + 1;
    if (has_cap(column))
      add_clause(cnf, -chosen, -at_least[column->most], NEVER);
    for (int32_t j = TB_MIN(height, i + 1); j > 0; j--)
      at_least[j] = define_step(cnf, at_least[j], chosen, at_least[j - 1]);
  }
  if (column->least > 1)
    add_clause(cnf, at_least[column->least], NEVER, NEVER);
}

static void add_column(cnf_encoder *cnf, const tb_export_column *column) {
  if (column->least > column->row_count) {
    end_clause(cnf);
    return;
  }
  if (column->least == 1) {
    for (int32_t i = 0; i < column->row_count; i++)
      add_literal(cnf, column->rows[i] + 1);
    end_clause(cnf);
  }
  for (int32_t i = 0; is_pairwise(column) && i < column->row_count; i++)
    for (int32_t k = 0; k < i; k++)
      add_clause(cnf, -(column->rows[k] + 1), -(column->rows[i] + 1), NEVER);
  if (counter_height(column) > 0)
    add_counter(cnf, column, counter_height(column));
}

static void define_union(cnf_encoder *cnf, int32_t index) {
  int32_t any = ++cnf->variables;
  TB_FOR_EACH_IN (option, &cnf->out->unions, index)
    add_clause(cnf, -(*option + 1), any, NEVER);
  add_literal(cnf, -any);
  TB_FOR_EACH_IN (option, &cnf->out->unions, index)
    add_literal(cnf, *option + 1);
  end_clause(cnf);
}

static void encode(cnf_encoder *cnf) {
  cnf->variables = cnf->out->matrix.options.count;
  cnf->clauses = 0;
  for (int32_t i = 0; i < cnf->out->unions.count; i++)
    define_union(cnf, i);
  for (int32_t i = 0; i < cnf->out->column_count; i++)
    add_column(cnf, &cnf->out->columns[i]);
}

static void explain(tb_exporter *out) {
  tb_export_question(out);
  tb_export_comment(
      out, "The variables that are listed below say what is chosen. Any others follow from them, so\n"
           "the models match the solutions one to one, without projection.");
  tb_export_comment(out, out->goal == TB_GOAL_COUNT
                             ? "The answer is the number of models. SATISFIABLE only says that it is not 0."
                             : "The answer is 1 if this is SATISFIABLE, and 0 if it is UNSATISFIABLE.");
  tb_export_placements(out);
}

static void write_cnf(tb_exporter *out) {
  tb_run *run = out->cover->run;
  int64_t most_variables = out->matrix.options.count + out->unions.count;
  int32_t tallest = 0;
  for (int32_t i = 0; i < out->column_count; i++) {
    int32_t height = counter_height(&out->columns[i]);
    most_variables += (int64_t)height * out->columns[i].row_count;
    tallest = TB_MAX(tallest, height);
  }
  if (most_variables >= ALWAYS) {
    tb_refuse(run, "so many copies cannot be written as cnf, which would need about 2^31 variables or more; "
                   "dlx and lp can express them");
    return;
  }
  cnf_encoder cnf = {.out = out, .at_least = TB_NEW(run, int32_t, tallest + 1)};
  encode(&cnf);
  explain(out);
  tb_export_printf(out, "p cnf %d %" PRId64 "\n", cnf.variables, cnf.clauses);
  cnf.prints = true;
  encode(&cnf);
}

const tb_export_format TB_CNF_FORMAT = {
    .name = "cnf", .comment = "c", .row_label = "variable ", .write = write_cnf};
