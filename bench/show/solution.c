#include "show/solution.h"

#include "formats/form.h"
#include "show/picture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void draw_row(const picture *drawn, int32_t row, bool colour, text *out) {
  static const char MARKS[] = {[-CELL_EMPTY] = '.',
                               [-CELL_BLOCKED] = '#',
                               [-CELL_LEFT_EMPTY] = '-',
                               [-CELL_CLASH] = '*',
                               [-CELL_OPTIONAL] = '?'};
  static const int BACKGROUNDS[] = {
      214, 117, 78, 227, 69, 209, 182, 252, 141, 172, 157, 205, 137, 44, 225, 106, [PLACED_COLOUR] = 245};
  for (int32_t col = 0; col < drawn->width; col++) {
    int32_t owner = picture_at(drawn, row, col);
    if (owner < 0)
      text_add_char(out, MARKS[-owner]);
    else if (colour)
      text_addf(out, "\033[30;48;5;%dm%c\033[0m", BACKGROUNDS[drawn->colours[owner]], drawn->letters[owner]);
    else
      text_add_char(out, drawn->letters[owner]);
  }
}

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
  for (int32_t row = 0; row < drawn.height; row++) {
    draw_row(&drawn, row, colour, out);
    text_add_char(out, '\n');
  }
  lettering_add_legend(&drawn.legend, out);
  picture_free(&drawn);
}

void show_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent,
                const char *line_end, text *out) {
  if (!form_of(instance)->has_grid) {
    list_steps(instance, steps, count, indent, out);
    return;
  }
  picture drawn = picture_of(instance, steps, count);
  for (int32_t row = 0; row < drawn.height; row++) {
    text_addf(out, "%*s", indent, "");
    draw_row(&drawn, row, false, out);
    text_add(out, line_end);
  }
  picture_free(&drawn);
}

bool wants_colour(int descriptor) {
  const char *off = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(descriptor) && !(off && *off) && !(terminal && !strcmp(terminal, "dumb"));
}
