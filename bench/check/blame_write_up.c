/* What blame_rules found, in words and drawings. */
#include "check/blame.h"
#include "formats/form.h"
#include "show/picture.h"
#include "show/solution.h"
#include "solvers/process.h"
#include "util/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/rule.h>

enum { INDENT = 4 };

static void add_what_is_open(const blame *done, text *out) {
  if (!form_of(&done->instance)->has_grid) {
    text_add(out, "the items that are left");
    return;
  }
  if (done->instance.optional.cells) {
    text_add(out, "the open cells that are not optional");
    return;
  }
  int64_t open = tb_grid_count(&done->instance.board);
  for (int32_t i = 0; i < done->found.node.step_count; i++)
    open -= size_of_step(&done->instance, done->found.steps[i]);
  text_addf(out, "all %" PRId64 " open cells", open);
}

static void add_broken_promise(const blame *done, text *out) {
  const tb_problem_info *problem = tb_problem_at(done->instance.problem);
  text_addf(out, "the rule '%s' does not keep what it declares: ", done->culprit->name);
  if (problem->is_exact_cover)
    text_addf(out, "it leaves no %s, but there is one\n", form_of(&done->instance)->solution_word);
  else
    text_addf(out, "the best that it leaves is %" PRId64 ", but %s can be reached\n", done->found.node.bound,
              done->found.truth);
}

static void add_wrong_deduction(const blame *done, text *out) {
  const audit *found = &done->found;
  const tb_node *node = &found->node;
  text_addf(out, "at depth %d it removes or forces an option, and so rules out a step that ",
            node->depth - 1);
  if (tb_problem_at(done->instance.problem)->is_exact_cover)
    text_addf(out, "leads to a %s", form_of(&done->instance)->solution_word);
  else
    text_addf(out, "leads to a packing worth %lld, which would have been the best so far",
              node->value + strtoll(found->truth, NULL, 10));
}

static void add_claim(const blame *done, text *out) {
  const tb_problem_info *problem = tb_problem_at(done->instance.problem);
  const audit *found = &done->found;
  const tb_node *node = &found->node;
  const char *at_least = found->is_exact ? "" : "at least ";
  if (node->fate == TB_NODE_RULED_OUT) {
    add_wrong_deduction(done, out);
  } else if (problem->has_figures && node->bound == 0) {
    text_addf(out, "it skips an offset where the figures do not clash, and the area %s is the best so far",
              found->truth);
  } else if (problem->has_figures) {
    text_addf(out, "it says that no frame is under %" PRId64 ", but one has the area %s", node->bound,
              found->truth);
  } else if (problem->is_exact_cover) {
    text_addf(out, "at depth %d its bound is %" PRId64 ", but ", node->depth, node->bound);
    add_what_is_open(done, out);
    text_add(out, " can be covered");
    if (problem->goal == TB_GOAL_COUNT)
      text_addf(out, ", in %s%s way%s", at_least, found->truth, strcmp(found->truth, "1") ? "s" : "");
  } else {
    text_addf(out, "at depth %d its bound is %" PRId64 ", but the open cells yield %s%s", node->depth,
              node->bound, at_least, found->truth);
  }
}

static void add_accusation(const blame *done, text *out) {
  if (done->culprit == done->found.selective) {
    add_broken_promise(done, out);
    return;
  }
  text before = {0};
  for (int32_t i = 0; i < done->suspect_count; i++)
    text_addf(&before, "%s'%s'", i > 0 ? " or " : "", done->suspects[i]->name);
  text_addf(out, "the rule '%s' is unsound", done->culprit->name);
  if (before.length)
    text_addf(out, ", or is misled by %s", before.bytes);
  text_add(out, ": ");
  add_claim(done, out);
  text_add_char(out, '\n');
  if (before.length)
    text_add(out, "A rule misleads those after it by a wrong change to `usable` or `prices`.\n");
  text_free(&before);
}

static void add_drawings(const blame *done, text *out) {
  const audit *found = &done->found;
  if (!tb_problem_at(done->instance.problem)->has_figures && done->culprit != found->selective) {
    const char *what = found->node.fate == TB_NODE_RULED_OUT ? "child that it rules out" : "node";
    if (form_of(&done->instance)->has_grid)
      text_addf(out, "\nThe %s ('.' is open, and '-' was left empty):\n", what);
    else
      text_addf(out, "\nThe steps from the root to the %s:\n", what);
    show_steps(&done->instance, found->steps, found->node.step_count, INDENT, "\n", out);
  }
  text_add(out, "\nA solution that it denies:\n");
  show_steps(&done->instance, found->steps, found->step_count, INDENT, "\n", out);
}

static void add_case(const blame *done, text *out) {
  text_addf(out, "\n%c The case, %s%s\n", form_of(&done->instance)->comment_mark,
            done->has_shrunk ? "shrunk" : "as given",
            done->out_of_time ? "; with more time it may get smaller" : "");
  form_of(&done->instance)->add_file(&done->instance, out);
}

static void add_crash(const audit *found, text *out) {
  char *how = process_describe(found->status);
  text_addf(out, "no unsound cut was found before the search %s\n", how);
  free(how);
}

void write_blame(const blame *done, text *out) {
  const audit *found = &done->found;
  switch (found->end) {
  case AUDIT_UNSOUND:
    add_accusation(done, out);
    add_drawings(done, out);
    add_case(done, out);
    break;
  case AUDIT_SOUND:
    text_addf(out, "no rule is to blame: every cut is right (%" PRIu64 " checked)", found->cuts);
    if (found->selective)
      text_addf(out, ", and '%s', which may drop solutions, keeps the answer", found->selective->name);
    text_add(out, found->answer_differs ? ", yet the answer is not that of auto\n" : "\n");
    break;
  case AUDIT_UNFINISHED:
    text_addf(out, "no unsound cut was found within the limits (%" PRIu64 " checked)\n", found->cuts);
    break;
  case AUDIT_REFUSED:
    text_addf(out, "there is no search to check, since the case is unsupported: %s\n", found->refusal);
    break;
  case AUDIT_HUNG:
    text_add(out, "no unsound cut was found before the search was killed, since it did not stop in time\n");
    break;
  case AUDIT_CRASHED:
    add_crash(found, out);
    break;
  }
}
