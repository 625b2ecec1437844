#include "check/write_up.h"

#include "check/diagnose.h"
#include "show/solution.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_WIDTH = 100, MOST_INPUT_LINES = 40, MOST_PRINTED_LINES = 20, MOST_DRAWN_CASES = 4 };

static const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

static void add_given(const trial *failure, size_t index, text *out) {
  if (failure->given[index] == UNKNOWN)
    text_add(out, "a negative or huge number");
  else
    text_add_number(out, failure->given[index]);
}

void write_verdict(const solution *tested, const trial *failure, text *out) {
  size_t count = failure->cases.count, wrong = failure->first_wrong;
  if (failure->end == TRIAL_WRONG) {
    text_addf(out, "WRONG ANSWER: the answer to case %zu is %" PRIu64 ", and it printed ", wrong + 1,
              failure->cases.answers[wrong]);
    add_given(failure, wrong, out);
  } else if (failure->end == TRIAL_MALFORMED && failure->stray_word) {
    text_addf(out, "WRONG ANSWER: it printed '%s', which is not a plain whole number", failure->stray_word);
  } else if (failure->end == TRIAL_MALFORMED) {
    text_addf(out, "WRONG ANSWER: it printed %zu number%s for %zu case%s", failure->word_count,
              plural(failure->word_count), count, plural(count));
  } else if (failure->end == TRIAL_TOO_SLOW) {
    text_addf(out, "TOO SLOW: it did not finish %zu case%s in %s", count, plural(count),
              show_duration((double)tested->time_ns).string);
  } else if (failure->end == TRIAL_TOO_LARGE) {
    text_addf(out, "OUT OF MEMORY: it took more than %s", show_bytes((double)tested->memory_bytes).string);
  } else {
    text_addf(out, "CRASHED: it %s", failure->run.reason);
  }
}

/* Indents the first lines of a text, and cuts long ones short. */
static void add_block(const char *lines, size_t most_lines, text *out) {
  for (size_t shown = 0; *lines && shown < most_lines; shown++) {
    size_t length = strcspn(lines, "\n"), visible = length - (length > 0 && lines[length - 1] == '\r');
    char *line = copy_prefix(lines, LESSER(visible, 2 * PAGE_WIDTH));
    for (char *at = line; *at; at++)
      *at = *at == '\t' ? ' ' : *at;
    text_add(out, "    ");
    text_add_printable(out, line);
    text_add(out, visible > strlen(line) ? "...\n" : "\n");
    free(line);
    lines += length + (lines[length] != '\0');
  }
  text_add(out, *lines ? "    ...\n" : "");
}

static void add_printed(const char *stream, const char *printed, text *out) {
  if (!printed || !*printed)
    return;
  text_addf(out, "\nIts %s:\n", stream);
  add_block(printed, MOST_PRINTED_LINES, out);
}

static void add_drawing(const tb_instance *instance, text *out) {
  tb_result result = reference_solve(instance, (tb_request){0});
  text drawing = {0};
  if (result.status == TB_SOLVED)
    show_witness(instance, result.witness, result.witness_count, false, &drawing);
  add_block(text_string(&drawing), SIZE_MAX, out);
  text_free(&drawing);
  tb_result_free(&result);
}

static void add_answers(const trial *failure, text *out) {
  size_t first =
      failure->cases.count <= MOST_DRAWN_CASES ? 0 : LESSER(failure->first_wrong, failure->cases.count - 1);
  size_t end = failure->cases.count <= MOST_DRAWN_CASES ? failure->cases.count : first + 1;
  for (size_t i = first; i < end; i++) {
    text_addf(out, "\nCase %zu: ours %" PRIu64, i + 1, failure->cases.answers[i]);
    if (failure->end == TRIAL_WRONG) {
      text_add(out, ", yours ");
      add_given(failure, i, out);
      text_add(out, failure->given[i] == failure->cases.answers[i] ? "" : "   <-- wrong");
    }
    text_add_char(out, '\n');
    add_drawing(&failure->cases.instances[i], out);
  }
}

/* Each line becomes a paragraph that fits the page. */
static void add_paragraphs(const char *lines, text *out) {
  for (size_t column = 0; *lines;) {
    size_t length = strcspn(lines, " \n");
    bool fits = column > 0 && column + 1 + length <= PAGE_WIDTH;
    text_add_char(out, fits ? ' ' : '\n');
    text_add_bytes(out, lines, length);
    column = fits ? column + 1 + length : length;
    lines += length;
    if (*lines == '\n') {
      text_add_char(out, '\n');
      column = 0;
    }
    lines += *lines != '\0';
  }
}

void write_findings(solution *tested, const shrinking *found, text *out) {
  const trial *failure = &found->smallest;
  text_addf(out, "\nThe smallest failing input found, in %zu more run%s%s:\n", found->run_count,
            plural(found->run_count),
            found->out_of_time ? " (a longer --shrink-time may find a smaller)" : "");
  text input = case_file_input(&failure->cases), causes = {0};
  add_block(input.bytes, MOST_INPUT_LINES, out);
  text_free(&input);
  if (failure->end != TRIAL_WRONG) {
    text_add_char(out, '\n');
    write_verdict(tested, failure, out);
    text_add_char(out, '\n');
  }
  add_answers(failure, out);
  if (failure->end != TRIAL_WRONG)
    add_printed("stdout", failure->run.output.bytes, out);
  add_printed("stderr", failure->run.errors, out);
  diagnose(tested, found, &causes);
  add_paragraphs(text_string(&causes), out);
  text_free(&causes);
}

static bool save(const char *folder, const char *name, const char *bytes, size_t length, fault *why) {
  char *path = path_join(folder, name);
  bool ok = write_file(path, bytes, length, why);
  free(path);
  return ok;
}

static bool save_cases(const char *folder, const char *input_name, const char *output_name,
                       const case_file *cases, fault *why) {
  text input = case_file_input(cases), output = case_file_output(cases);
  bool ok = save(folder, input_name, input.bytes, input.length, why) &&
            save(folder, output_name, output.bytes, output.length, why);
  text_free(&input);
  text_free(&output);
  return ok;
}

bool save_findings(const char *folder, const case_file *original, const trial *smallest, const text *write_up,
                   fault *why) {
  const exchange *run = &smallest->run;
  return make_folders(folder, why) && save_cases(folder, "original.in", "original.out", original, why) &&
         save_cases(folder, "smallest.in", "smallest.out", &smallest->cases, why) &&
         save(folder, "smallest.got", run->output.bytes, run->output.length, why) &&
         save(folder, "smallest.err", run->errors, run->errors ? strlen(run->errors) : 0, why) &&
         save(folder, "verdict.txt", write_up->bytes, write_up->length, why);
}
