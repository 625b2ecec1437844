#include "show/solution.h"

#include "formats/form.h"
#include "show/picture.h"

void show_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent,
                text *out) {
  if (form_of(instance)->has_grid) {
    draw_steps(instance, steps, count, indent, "\n", out);
    return;
  }
  text line = {0};
  for (int32_t i = 0; i < count; i++) {
    text_clear(&line);
    form_of(instance)->add_step(instance, steps[i], &line);
    text_addf(out, "%*s", indent, "");
    text_add_printable(out, line.bytes);
    text_add_char(out, '\n');
  }
  text_free(&line);
}

void show_witness(const tb_instance *instance, const tb_placement *placements, int32_t count, bool colour,
                  text *out) {
  if (form_of(instance)->has_grid)
    draw_witness(instance, placements, count, colour, out);
  else
    show_steps(instance, placements, count, 0, out);
}
