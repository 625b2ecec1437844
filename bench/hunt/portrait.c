#include "hunt/portrait.h"

#include "formats/form.h"
#include "formats/instance_write.h"
#include "show/drawing.h"
#include "show/solution.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>
#include <tilebench/puzzle.h>

enum {
  WIDEST_BESIDE = 36, /* cells, of a board whose solution fits beside it in a terminal */
  MOST_SHOWN_PIECES = 12,
  MOST_DRAWN_CELLS = 1 << 18,
  MOST_PANELS = 3,
};

/* In pixels. */
enum { PANEL_SIDE = 480, CELL_SIDE = 24, GAP = 16, CAPTION_HEIGHT = 24, CAPTION_WIDTH = 24 * CAPTION_HEIGHT };

typedef struct {
  picture drawn[MOST_PANELS];
  int count;
} panel_row;

static void add_witness(const find *found, bool colour, text *out) {
  if (found->witness_count > 0)
    show_witness(&found->instance, found->witness, found->witness_count, colour, out);
}

/* Lines of `right` past those of `left` stand alone. */
static void add_side_by_side(const text *left, const text *right, text *out) {
  const char *columns[] = {text_string(left), text_string(right)};
  while (*columns[0] || *columns[1]) {
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
      int length = (int)strcspn(columns[i], "\n");
      if (length > 0)
        text_addf(out, "    %.*s", length, columns[i]);
      columns[i] += length + (columns[i][length] == '\n');
    }
    text_add_char(out, '\n');
  }
}

/* As --piece takes it: its label or else its rows, and its copies if they are limited. */
static void add_piece_word(const tb_instance *instance, int32_t piece, text *out) {
  const tb_grid *shape = &instance->pieces[piece].shape;
  const char *label = tb_piece_label(instance, piece);
  if (label)
    text_add_printable(out, label);
  for (int32_t at = 0; !label && at < shape->height * shape->width; at++)
    text_addf(out, "%s%c", at > 0 && at % shape->width == 0 ? "/" : "", shape->cells[at] ? '#' : '.');
  if (instance->pieces[piece].copies != TB_UNLIMITED || tb_piece_least(instance, piece) > 0) {
    text_add_char(out, ':');
    piece_add_copies(instance, piece, out);
  }
}

static void add_puzzle_text(const find *found, bool colour, text *out) {
  const tb_instance *instance = &found->instance;
  text_add(out, "  pieces:");
  for (int32_t i = 0; i < LESSER(instance->piece_count, MOST_SHOWN_PIECES); i++) {
    text_add_char(out, ' ');
    add_piece_word(instance, i, out);
  }
  text_add(out, instance->piece_count > MOST_SHOWN_PIECES ? " and more\n" : "\n");
  text board = {0}, solved = {0};
  show_steps(instance, NULL, 0, 0, "\n", &board);
  if (instance->board.width <= WIDEST_BESIDE)
    add_witness(found, colour, &solved);
  add_side_by_side(&board, &solved, out);
  text_free(&board);
  text_free(&solved);
}

static void add_file_text(const find *found, bool colour, text *out) {
  const instance_form *form = form_of(&found->instance);
  if (!form->measure(&found->instance).is_small)
    return;
  text written = {0}, lines = {0};
  form->add_file(&found->instance, &written);
  text_add_printable(&lines, text_string(&written));
  if (found->witness_count > 0)
    text_addf(&lines, "%c one %s:\n", form->comment_mark, form->solution_word);
  add_witness(found, colour, &lines);
  add_side_by_side(&lines, &(text){0}, out);
  text_free(&written);
  text_free(&lines);
}

/* Pieces or figures, one under the other. `background` is a CELL_ value. */
static picture picture_of_shapes(const tb_instance *instance, int32_t first, int32_t count,
                                 int32_t background) {
  tb_cell *cells[MOST_SHOWN_PIECES];
  int32_t sizes[MOST_SHOWN_PIECES], height = -1, width = 0;
  for (int32_t i = 0; i < count; i++) {
    cells[i] = cells_of_step(instance, (tb_placement){.piece = first + i, .row = height + 1}, &sizes[i]);
    for (int32_t k = 0; k < sizes[i]; k++) {
      height = GREATER(height, cells[i][k].row + 1);
      width = GREATER(width, cells[i][k].col + 1);
    }
  }
  picture drawn = picture_new(height, width, first + count);
  for (int32_t at = 0; at < height * width; at++)
    drawn.owners[at] = background;
  for (int32_t i = 0; i < count; i++) {
    picture_lay(&drawn, first + i, NULL, cells[i], sizes[i]);
    free(cells[i]);
  }
  return drawn;
}

static void draw_solution(const find *found, panel_row *panels) {
  if (found->witness_count > 0)
    panels->drawn[panels->count++] = picture_of(&found->instance, found->witness, found->witness_count);
}

static void draw_puzzle(const find *found, panel_row *panels) {
  const tb_instance *instance = &found->instance;
  int32_t shown = LESSER(instance->piece_count, MOST_SHOWN_PIECES);
  panels->drawn[panels->count++] = picture_of_shapes(instance, 0, shown, CELL_BLOCKED);
  panels->drawn[panels->count++] = picture_of(instance, NULL, 0);
  draw_solution(found, panels);
}

static void draw_figures(const find *found, panel_row *panels) {
  for (int32_t i = 0; i < 2; i++)
    panels->drawn[panels->count++] = picture_of_shapes(&found->instance, i, 1, CELL_EMPTY);
  draw_solution(found, panels);
}

/* A row for each option and a column for each item. The options of the solution are in colour. */
static void draw_matrix(const find *found, panel_row *panels) {
  const tb_exact_cover *cover = found->instance.exact_cover;
  if ((int64_t)cover->option_count * cover->item_count > MOST_DRAWN_CELLS)
    return;
  picture drawn = picture_new(cover->option_count, cover->item_count, cover->option_count);
  for (int32_t option = 0; option < cover->option_count; option++) {
    drawn.colours[option] = BLOCKED_COLOUR;
    for (int32_t i = cover->first_use[option]; i < cover->first_use[option + 1]; i++)
      drawn.owners[option * drawn.width + cover->uses[i].item] = option;
  }
  for (int32_t i = 0; i < found->witness_count; i++)
    drawn.colours[found->witness[i].piece] = (uint8_t)(i % PICTURE_COLOURS);
  panels->drawn[panels->count++] = drawn;
}

static const struct {
  void (*add_text)(const find *found, bool colour, text *out);
  void (*draw)(const find *found, panel_row *panels);
  bool starts_with_pieces; /* which lie on no board */
} PORTRAITS[TB_FORMS] = {[TB_PUZZLE] = {add_puzzle_text, draw_puzzle, true},
                         [TB_FIGURES] = {add_file_text, draw_figures, false},
                         [TB_EXACT_COVER] = {add_file_text, draw_matrix, false}};

void portrait_add_text(const find *found, bool colour, text *out) {
  PORTRAITS[tb_instance_form(&found->instance)].add_text(found, colour, out);
}

/* Side by side from x = 0. Returns the room that they take. */
static tb_spot add_panels(const find *found, double top, text *out) {
  panel_row panels = {0};
  tb_form form = tb_instance_form(&found->instance);
  PORTRAITS[form].draw(found, &panels);
  tb_spot room = {0};
  for (int i = 0; i < panels.count; i++) {
    picture_view view = view_within(&panels.drawn[i], PANEL_SIDE, CELL_SIDE);
    view.with_blocked = i > 0 || !PORTRAITS[form].starts_with_pieces;
    text_addf(out, "<g transform=\"translate(%.0f %.0f)\">", room.x, top);
    draw_svg(&panels.drawn[i], view, out);
    text_add(out, "</g>");
    room.x += view.width * view.cell_pixels + 2 * GAP;
    room.y = GREATER(room.y, view.height * view.cell_pixels + GAP);
    picture_free(&panels.drawn[i]);
  }
  return (tb_spot){room.x - GAP - GAP / 2.0, room.y};
}

void portrait_add_svg(const find *found, const word_list *captions, text *out) {
  double top = (double)captions->count * CAPTION_HEIGHT + GAP;
  text panels = {0};
  tb_spot room = add_panels(found, top, &panels);
  double width = GREATER(room.x, CAPTION_WIDTH);
  text_addf(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\">", width + 2 * GAP,
            top + room.y + GAP);
  text_addf(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/><g transform=\"translate(%d %d)\">",
            GAP, GAP / 2);
  svg heading = {0};
  tb_spot corner = {width / CAPTION_HEIGHT, (double)captions->count};
  for (size_t i = 0; i < captions->count; i++)
    svg_add_caption(&heading, (tb_spot){corner.x / 2, (double)i + 0.5}, corner.x, captions->items[i]);
  svg_finish(&heading, corner, CAPTION_HEIGHT, "the nodes of both strategies", out);
  text_addf(out, "<g transform=\"translate(%.0f)\">%s</g></g></svg>\n", (width - room.x) / 2,
            text_string(&panels));
  text_free(&panels);
}
