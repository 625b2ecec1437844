#include "engines/tile/reason.h"

#include "cover/grid.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

tile_phrase tb_name_cell(const tb_cover *cover, int32_t cell) {
  tile_phrase name;
  if (cover->layout) {
    tb_cell at = tb_layout_cell(cover->layout, tb_cell_coordinates(cover, cell));
    const tb_point *origin = tb_instance_origin(cover->layout->instance);
    if (origin)
      snprintf(name.text, sizeof name.text, "the cell [%d, %d]", origin->row + at.row, origin->col + at.col);
    else
      snprintf(name.text, sizeof name.text, "the cell at row %d, column %d", at.row + 1, at.col + 1);
  } else {
    snprintf(name.text, sizeof name.text, "cell %d", cell);
  }
  return name;
}

tile_phrase tb_name_kind(const tb_cover *cover, int32_t kind) {
  enum { LONGEST_LABEL = 40 }; /* a longer one is left out, as a cut could split a character */
  tile_phrase name;
  const char *label = cover->layout ? tb_piece_label(cover->layout->instance, kind) : NULL;
  if (label && strlen(label) <= LONGEST_LABEL)
    snprintf(name.text, sizeof name.text, "piece %d (%s)", kind + 1, label);
  else
    snprintf(name.text, sizeof name.text, "piece %d", kind + 1);
  return name;
}

bool tb_give_reason(const tb_cover *cover, const char *format, ...) {
  char reason[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  tb_report_reason(cover->run, reason);
  return true;
}
