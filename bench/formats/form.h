/* What the harness knows of each form of instance: a puzzle, two figures or an exact cover. */
#ifndef BENCH_FORMATS_FORM_H
#define BENCH_FORMATS_FORM_H

#include "formats/bytes.h"
#include "formats/json.h"

#define DLX_WORD "dlx" /* the value of `from`, the extension of a file, and the key of its text in JSON */

typedef struct {
  int32_t height, width, free_cells; /* as columns.def defines them */
  const char *lattice;               /* NULL without a board */
  int32_t layers;
  unsigned wrap;
  int32_t most_steps; /* from the root of a search to a leaf */
  size_t bytes;       /* roughly, in a file */
  bool is_small;      /* enough to keep a solution of */
} instance_size;

typedef struct {
  const char *name; /* in runs.csv */
  const char *solution_word;
  const char *suffix; /* of the file that `add_file` writes */
  char comment_mark;  /* in that file */
  bool fills_a_file;  /* if not, that file may be one item of a YAML list */
  bool has_grid;      /* if not, a solution is shown as the list of its steps */
  instance_size (*measure)(const tb_instance *instance);

  /* The question as bytes, after the problem and the switches. See wire_add_instance. */
  void (*add_wire)(text *out, const tb_instance *instance);
  void (*take_wire)(wire_reader *in, unsigned features, tb_instance *instance);
  void (*add_file)(const tb_instance *instance, text *out);
  /* Adds the members after `problem`. A question has no labels, and blocked cells for placed pieces. */
  void (*set_json)(json_object *object, const tb_instance *instance, bool is_question);

  /* A step of a search, in words. */
  void (*add_step)(const tb_instance *instance, tb_placement step, text *out);
  /* An item of `witness`, whose cells count from `origin`. */
  json_object *(*step_to_json)(const tb_instance *instance, tb_placement step, tb_point origin);
  /* The way back, for a command's reply. NULL if no witness is taken from one. */
  bool (*step_from_json)(const tb_instance *instance, const json_object *item, tb_placement *step,
                         fault *why);
  /* An item of `labels`. */
  json_object *(*label_to_json)(const tb_instance *instance, tb_placement step);
} instance_form;

extern const instance_form PUZZLE_FORM, FIGURES_FORM, COVER_FORM;

static inline const instance_form *form_of(const tb_instance *instance) {
  static const instance_form *const FORMS[TB_FORMS] = {
      [TB_PUZZLE] = &PUZZLE_FORM, [TB_FIGURES] = &FIGURES_FORM, [TB_EXACT_COVER] = &COVER_FORM};
  return FORMS[tb_instance_form(instance)];
}

#endif
