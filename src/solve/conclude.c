#include "solve/conclude.h"

#include "cover/source.h"
#include "model/error.h"
#include "model/turns.h"
#include "runtime/numbers.h"
#include "runtime/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What holds for any two figures: they fit side by side, and need room for both boxes and all their cells. */
static void report_plain_frames(tb_context *context) {
  const tb_instance *instance = context->instance;
  tb_box a = tb_grid_box(&instance->figures[0]), b = tb_grid_box(&instance->figures[1]);
  int64_t least = INT64_MAX;
  for (int32_t turn = 0; turn < 2 && tb_instance_allows_turn(instance, turn); turn++) {
    int64_t height = turn ? b.width : b.height, width = turn ? b.height : b.width;
    int64_t tallest = TB_MAX(a.height, height), widest = TB_MAX(a.width, width);
    tb_report_frame(&context->run, tallest * (a.width + width), (tb_placement){0},
                    (tb_placement){1, turn, 0, a.width});
    tb_report_frame(&context->run, (a.height + height) * widest, (tb_placement){0},
                    (tb_placement){1, turn, a.height, 0});
    least = TB_MIN(least, tallest * widest);
  }
  tb_report_bound(&context->run, least);
  tb_report_bound(&context->run,
                  (int64_t)tb_grid_count(&instance->figures[0]) + tb_grid_count(&instance->figures[1]));
}

static void move_into_frame(tb_placement *placed) {
  int64_t top = TB_MIN(placed[0].row, placed[1].row), left = TB_MIN(placed[0].col, placed[1].col);
  for (int i = 0; i < 2; i++) {
    placed[i].row = (int32_t)(placed[i].row - top);
    placed[i].col = (int32_t)(placed[i].col - left);
  }
}

__attribute__((format(printf, 2, 3))) static void reject_witness(tb_result *result, const char *format, ...) {
  int used = snprintf(result->note, sizeof result->note, "invalid witness: ");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result->note + used, sizeof result->note - (size_t)used, format, arguments);
  va_end(arguments);
  result->witness_state = TB_WITNESS_INVALID;
}

/* Moves the witness into the result. Returns whether it is a solution, and then `value` is what it shows. */
static bool take_witness(tb_context *context, tb_result *result, int64_t *value) {
  result->witness = context->found.witness;
  result->witness_count = context->found.witness_count;
  result->witness_state = TB_WITNESS_VALID;
  context->found.witness = NULL;
  tb_error error;
  bool is_solution =
      tb_witness_check(context->instance, result->witness, result->witness_count, value, &error);
  if (!is_solution && !strcmp(error.message, TB_OUT_OF_MEMORY))
    context->lacks_memory = true;
  else if (!is_solution)
    reject_witness(result, "%.160s", error.message);
  return is_solution;
}

static bool conclude_optimum(tb_context *context, int64_t lower, int64_t upper, tb_result *result) {
  int64_t value, claimed = context->found.best;
  if (take_witness(context, result, &value) && value != claimed)
    reject_witness(result, "it shows %" PRId64 ", not %" PRId64, value, claimed);
  result->lower = tb_decimal(lower);
  result->upper = tb_decimal(upper);
  return result->lower && result->upper;
}

/* Not the result's status: a search that ended just past its time limit has still proved its answer. */
static bool has_finished(const tb_context *context) {
  return !tb_stopped(&context->run);
}

static void give_reason(const tb_context *context, tb_result *result) {
  snprintf(result->note, sizeof result->note, "%s", context->found.reason);
}

bool tb_conclude_count(tb_context *context, tb_result *result) {
  bool is_solved = result->status == TB_SOLVED;
  result->lower = tb_decimal_count(&context->found);
  result->upper = is_solved ? tb_decimal_count(&context->found) : NULL;
  if (!result->lower || (is_solved && !result->upper))
    return false;
  int64_t cells;
  bool has_tiling = context->found.has_witness && take_witness(context, result, &cells);
  if (has_tiling && is_solved && !strcmp(result->lower, "0"))
    reject_witness(result, "it is a tiling, yet the count is 0");
  else if (is_solved && !context->found.has_witness && !strcmp(result->lower, "0"))
    give_reason(context, result);
  return true;
}

bool tb_conclude_tile(tb_context *context, tb_result *result) {
  const tb_findings *found = &context->found;
  bool has_tiling = found->has_witness;
  for (size_t i = 0; i < found->count_limbs; i++)
    has_tiling |= found->count[i] != 0;
  int64_t cells;
  if (found->has_witness)
    take_witness(context, result, &cells);
  else if (has_tiling)
    reject_witness(result, "it says that there is a tiling, and shows none");
  else if (has_finished(context))
    give_reason(context, result);
  result->lower = tb_decimal(has_tiling);
  result->upper = tb_decimal(has_tiling || !has_finished(context));
  return result->lower && result->upper;
}

/* With nothing reported, the witness is the empty packing. */
bool tb_conclude_pack(tb_context *context, tb_result *result) {
  const tb_findings *found = &context->found;
  if (has_finished(context))
    return conclude_optimum(context, found->best, found->best, result);
  tb_report_bound(&context->run, tb_source_of(context->instance)->most_worth(context->instance));
  return conclude_optimum(context, found->best, found->bound, result);
}

bool tb_conclude_frame(tb_context *context, tb_result *result) {
  const tb_findings *found = &context->found;
  bool finished = has_finished(context);
  if (!finished || !found->has_witness)
    report_plain_frames(context);
  if (!found->has_witness)
    return false;
  move_into_frame(found->witness);
  return conclude_optimum(context, finished ? found->best : found->bound, found->best, result);
}
