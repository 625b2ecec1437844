#include "check/diagnose.h"

#include "check/effort.h"
#include "check/judge_rules.h"
#include "generate/judge.h"
#include "util/memory.h"
#include "util/units.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

enum {
  MOST_NODES = 20000000,     /* to visit for a comparison of the rungs */
  MOST_CASES_SENT_ALONE = 3, /* each costs a run */
  IDLE_RATIO = 20,           /* of wall time to CPU time, past which a program is taken to be waiting */
};

static tb_problem problem_of(const trial *failure) {
  return failure->cases.instances[0].problem;
}

static void explain_direction(const trial *failure, text *out) {
  const judge_advice *advice = advice_for(problem_of(failure));
  uint64_t given = failure->given[failure->first_wrong];
  if (given != UNKNOWN)
    text_addf(out, "%s\n",
              given < failure->cases.answers[failure->first_wrong] ? advice->too_low : advice->too_high);
}

/* What survived shrinking is there because the failure needs it. */
static bool explain_oddity(const tb_instance *instance, text *out) {
  const char *empty_board = advice_for(instance->problem)->empty_board;
  bool shows_piece = instance->piece_count > 0 && !judge_of(instance->problem)->fixed_piece;
  if (empty_board && tb_grid_count(&instance->board) == 0)
    text_addf(out, "This board has no free cell. %s\n", empty_board);
  else if (shows_piece && has_margins(&instance->pieces[0].shape))
    text_add(out,
             "The piece has a blank row or column at its edge. Such margins mean nothing, and may hang over "
             "the edge of the board: keep only the piece's own cells.\n");
  else
    return false;
  return true;
}

static bool explain_carry_over(solution *tested, const trial *failure, text *out) {
  size_t count = failure->cases.count;
  if (count == 1 || count > MOST_CASES_SENT_ALONE)
    return false;
  bool all_pass = true;
  for (size_t i = 0; all_pass && i < count; i++) {
    trial alone = trial_run_range(tested, &failure->cases, i, i + 1);
    all_pass = alone.end == TRIAL_ACCEPTED;
    trial_free(&alone);
  }
  if (all_pass)
    text_add(
        out,
        "Each of these cases passes when sent alone, so something carries over from one case to the next: "
        "a variable, list or table that is not reset, or input that is left unread.\n");
  return all_pass;
}

static void explain_wrong(const solution *tested, const trial *failure, bool is_explained, text *out) {
  const char *culprit = mistakes_explain(&tested->mistakes);
  if (culprit)
    text_addf(out, "All %" PRIu64 " answers that it gave fit one mistake: %s\n",
              tested->mistakes.answers_seen, culprit);
  else if (!is_explained)
    explain_direction(failure, out);
}

static void explain_malformed(const trial *failure, text *out) {
  text_addf(out,
            "The judge wants one whole number%s and nothing else. Print prompts and debugging to stderr.\n",
            judge_of(problem_of(failure))->most_cases == 1 ? "" : " for each case");
  if (failure->word_count == 0)
    text_add(out, "Check that it reads stdin and not a file, and that it flushes its output.\n");
}

static void explain_crash(const trial *failure, text *out) {
  int signal = failure->run.signal;
  if (signal == SIGSEGV || signal == SIGBUS)
    text_add(
        out,
        "That is most often an index outside an array, or recursion that never ends. In C or C++, compile "
        "with -g -fsanitize=address,undefined and check again to see the line.\n");
  else if (signal == SIGFPE)
    text_add(out, "That is a division by zero.\n");
  else if (signal == 0 && failure->first_wrong == failure->cases.count &&
           failure->word_count == failure->cases.count)
    text_add(out, "Its answers are right, but a judge also wants exit status 0.\n");
}

static void add_effort(const case_file *cases, const char *strategy, const char *rules, const char *what,
                       text *out) {
  uint64_t nodes = effort_nodes(cases, strategy, rules, MOST_NODES);
  text_addf(out, "%s%s %s", nodes == UNKNOWN ? "more than " : "",
            show_amount(nodes == UNKNOWN ? MOST_NODES : (double)nodes).string, what);
}

static void explain_slowness(const trial *failure, text *out) {
  const case_file *cases = &failure->cases;
  const judge_advice *advice = advice_for(problem_of(failure));
  if (effort_is_slight(cases) && failure->run.cpu_ns < failure->run.wall_ns / IDLE_RATIO) {
    text_add(out, "It used next to no CPU time, so it is asleep or waiting for something.\n");
  } else if (effort_is_slight(cases)) {
    text_add(out,
             "There is next to nothing to search here. Look for an endless loop, one that reads past the end "
             "of the input, or set-up that does not depend on the input's size.\n");
  } else if (advice->too_slow) {
    text_addf(out, "%s\n", advice->too_slow);
  } else {
    text_add(out, "On this input the textbook search visits ");
    add_effort(cases, "bitmask", NULL, "states; ", out);
    if (advice->area_bound)
      add_effort(cases, "bound", "area", advice->area_bound, out);
    add_effort(cases, "bound", NULL, "with all our pruning rules ('tilebench list rules'); and ", out);
    add_effort(cases, "memo", NULL, "if it also remembers the states that it has seen.\n", out);
  }
}

static void explain_size(text *out) {
  text_add(out, "The limit is on resident memory, that of the language's runtime included. --memory-limit "
                "changes it.\n");
}

void diagnose(solution *tested, const shrinking *found, text *out) {
  const trial *failure = &found->smallest;
  if (!found->is_steady) {
    text_add(out,
             "Sent the same file again, it did something else. Look for an uninitialised variable, an index "
             "outside an array, or a use of the clock or of random numbers.\n");
    return;
  }
  if (failure->end == TRIAL_TOO_SLOW) {
    explain_slowness(failure, out);
  } else if (failure->end == TRIAL_TOO_LARGE) {
    explain_size(out);
  } else if (failure->end == TRIAL_MALFORMED) {
    explain_malformed(failure, out);
  } else {
    bool is_explained =
        explain_carry_over(tested, failure, out) ||
        (failure->cases.count == 1 && !found->out_of_time && explain_oddity(failure->cases.instances, out));
    if (failure->end == TRIAL_WRONG)
      explain_wrong(tested, failure, is_explained, out);
    else
      explain_crash(failure, out);
  }
}
