/* The two figures of frame. A step is an offset of the second. */
#include "formats/form.h"
#include "formats/grid_write.h"
#include "util/memory.h"

static instance_size measure(const tb_instance *instance) {
  const tb_grid *one = &instance->figures[0], *other = &instance->figures[1];
  return (instance_size){.height = GREATER(one->height, other->height),
                         .width = GREATER(one->width, other->width),
                         .free_cells = tb_grid_count(one) + tb_grid_count(other),
                         .most_steps = 2,
                         .bytes = grid_bytes(one) + grid_bytes(other),
                         .is_small =
                             one->height * one->width + other->height * other->width <= MOST_SMALL_CELLS};
}

static void add_wire(text *out, const tb_instance *instance) {
  wire_add_grid(out, &instance->figures[0]);
  wire_add_grid(out, &instance->figures[1]);
}

static void take_wire(wire_reader *in, unsigned features, tb_instance *instance) {
  (void)features;
  instance->figures[0] = wire_take_grid(in);
  instance->figures[1] = wire_take_grid(in);
}

static void add_file(const tb_instance *instance, text *out) {
  text_addf(out, "problem: %s\nfigures:\n", tb_problem_name(instance->problem));
  for (int i = 0; i < 2; i++) {
    text_add(out, "  - ");
    add_yaml_block(out, tb_instance_lattice(instance), &instance->figures[i], "01", "    ");
  }
  add_yaml_moves(instance, out);
}

static void set_json(json_object *object, const tb_instance *instance, bool is_question) {
  (void)is_question;
  json_object *figures = json_new_array();
  for (int i = 0; i < 2; i++)
    json_append(figures, rows_to_json(tb_instance_lattice(instance), &instance->figures[i], "01"));
  json_set(object, "figures", figures);
  moves_set_json(object, instance);
}

static void add_step(const tb_instance *instance, tb_placement step, text *out) {
  (void)instance;
  text_addf(out, "turn %d at (%d,%d)", step.turn, step.row, step.col);
}

const instance_form FIGURES_FORM = {.name = "figures",
                                    .solution_word = "arrangement",
                                    .suffix = ".yaml",
                                    .comment_mark = '#',
                                    .has_grid = true,
                                    .measure = measure,
                                    .add_wire = add_wire,
                                    .take_wire = take_wire,
                                    .add_file = add_file,
                                    .set_json = set_json,
                                    .add_step = add_step,
                                    .step_to_json = placement_to_json};
