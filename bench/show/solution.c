#include "show/solution.h"

#include "formats/form.h"
#include "show/typed_drawing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void list_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent,
                       text *out) {
  if (count == 0)
    text_addf(out, "%*s(no option)\n", indent, "");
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
  if (!form_of(instance)->has_grid) {
    list_steps(instance, placements, count, 0, out);
    return;
  }
  picture drawn = picture_of(instance, placements, count);
  add_typed_drawing(&drawn, (text_style){.colour = colour, .line_end = "\n"}, out);
  lettering_add_legend(&drawn.legend, out);
  add_typed_key(&drawn, out);
  picture_free(&drawn);
}

void show_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent,
                const char *line_end, text *out) {
  if (!form_of(instance)->has_grid) {
    list_steps(instance, steps, count, indent, out);
    return;
  }
  picture drawn = picture_of(instance, steps, count);
  add_typed_drawing(&drawn, (text_style){.indent = indent, .line_end = line_end}, out);
  picture_free(&drawn);
}

bool wants_colour(int descriptor) {
  const char *off = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(descriptor) && !(off && *off) && !(terminal && !strcmp(terminal, "dumb"));
}
