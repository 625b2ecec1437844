#include "hunt/portrait.h"

#include "formats/form.h"
#include "formats/grid_write.h"
#include "formats/instance_write.h"
#include "show/drawing.h"
#include "show/solution.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>
#include <tilebench/puzzle.h>

enum {
  WIDEST_BESIDE = 36, /* characters, of a board whose solution fits beside it in a terminal */
  MOST_SHOWN_PIECES = 12,
  MOST_DRAWN_CELLS = 1 << 18,
};

/* In pixels. */
enum { PANEL_SIDE = 480, CELL_SIDE = 24, PIECE_SIDE = 80, PIECE_CELL_SIDE = 16 };
enum { GAP = 16, CAPTION_HEIGHT = 24, CAPTION_WIDTH = 24 * CAPTION_HEIGHT };

/* Pictures in rows from the top left. */
typedef struct {
  text svg;
  tb_spot next; /* the corner of the next one */
  tb_spot size;
} panels;

static void add_witness(const find *found, bool colour, text *out) {
  if (found->witness_count > 0)
    show_witness(&found->instance, found->witness, found->witness_count, colour, out);
}

static int widest_line(const text *lines) {
  int widest = 0;
  for (const char *line = text_string(lines); *line;) {
    int length = (int)strcspn(line, "\n");
    widest = GREATER(widest, length);
    line += length + (line[length] == '\n');
  }
  return widest;
}

/* Lines of `right` past those of `left` stand alone. */
static void add_side_by_side(const text *left, const text *right, text *out) {
  const char *one = text_string(left), *other = text_string(right);
  int width = widest_line(left);
  while (*one || *other) {
    int one_length = (int)strcspn(one, "\n"), other_length = (int)strcspn(other, "\n");
    if (one_length > 0)
      text_addf(out, "    %-*.*s", other_length > 0 ? width : 0, one_length, one);
    if (other_length > 0)
      text_addf(out, "    %.*s", other_length, other);
    text_add_char(out, '\n');
    one += one_length + (one[one_length] == '\n');
    other += other_length + (other[other_length] == '\n');
  }
}

/* The blanks that indent slanted rows would seem to part two pieces. */
static void add_shape_word(const tb_lattice *lattice, const tb_grid *shape, text *out) {
  text rows = {0};
  add_joined_drawing(&rows, lattice, shape, ".#");
  const char *quote = strchr(rows.bytes, ' ') ? "'" : "";
  text_addf(out, "%s%s%s", quote, rows.bytes, quote);
  text_free(&rows);
}

/* As --piece takes it: its label or else its rows, and its copies if they are limited. */
static void add_piece_word(const tb_instance *instance, int32_t piece, text *out) {
  const char *label = tb_piece_label(instance, piece);
  if (label)
    text_add_printable(out, label);
  else
    add_shape_word(tb_instance_lattice(instance), &instance->pieces[piece].shape, out);
  if (instance->pieces[piece].copies != TB_UNLIMITED || tb_piece_least(instance, piece) > 0) {
    text_add_char(out, ':');
    piece_add_copies(instance, piece, out);
  }
}

static void add_puzzle_text(const find *found, bool colour, text *out) {
  const tb_instance *instance = &found->instance;
  if (instance->lattice != TB_SQUARE)
    text_addf(out, "  lattice: %s\n", tb_instance_lattice(instance)->name);
  if (instance->wrap) {
    text_add(out, "  wrap: ");
    add_wrap_names(out, instance->wrap, ", ");
    text_add_char(out, '\n');
  }
  text_add(out, "  pieces:");
  for (int32_t i = 0; i < LESSER(instance->piece_count, MOST_SHOWN_PIECES); i++) {
    text_add_char(out, ' ');
    add_piece_word(instance, i, out);
  }
  text_add(out, instance->piece_count > MOST_SHOWN_PIECES ? " and more\n" : "\n");
  text board = {0}, solved = {0};
  show_steps(instance, NULL, 0, 0, "\n", &board);
  if (widest_line(&board) <= WIDEST_BESIDE)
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

/* It frees the picture. */
static void add_panel(panels *page, picture *drawn, picture_view view) {
  text_addf(&page->svg, "<g transform=\"translate(%.0f %.0f)\">", page->next.x, page->next.y);
  draw_svg(drawn, view, &page->svg);
  text_add(&page->svg, "</g>");
  page->size.x = GREATER(page->size.x, page->next.x + view.width * view.cell_pixels);
  page->size.y = GREATER(page->size.y, page->next.y + view.height * view.cell_pixels);
  page->next.x += view.width * view.cell_pixels + GAP;
  picture_free(drawn);
}

static void add_whole(panels *page, picture drawn) {
  add_panel(page, &drawn, view_within(&drawn, PANEL_SIDE, CELL_SIDE));
  page->next.x += GAP;
}

static void draw_solution(const find *found, panels *page) {
  if (found->witness_count > 0)
    add_whole(page, picture_of(&found->instance, found->witness, found->witness_count));
}

static void draw_puzzle(const find *found, panels *page) {
  const tb_instance *instance = &found->instance;
  for (int32_t i = 0; i < LESSER(instance->piece_count, MOST_SHOWN_PIECES); i++) {
    picture piece =
        picture_of_shape(tb_instance_lattice(instance), &instance->pieces[i].shape, PLACED_COLOUR);
    add_panel(page, &piece, view_of_shape(&piece, PIECE_SIDE, PIECE_CELL_SIDE));
  }
  page->next = (tb_spot){0, page->size.y + GAP};
  add_whole(page, picture_of(instance, NULL, 0));
  draw_solution(found, page);
}

static void draw_figures(const find *found, panels *page) {
  for (int32_t i = 0; i < 2; i++) {
    picture figure = picture_of_shape(tb_instance_lattice(&found->instance), &found->instance.figures[i], i);
    add_panel(page, &figure, view_of_shape(&figure, PANEL_SIDE, CELL_SIDE));
  }
  draw_solution(found, page);
}

/* A row for each option and a column for each item. The options of the solution are in colour. */
static void draw_matrix(const find *found, panels *page) {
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
  add_whole(page, drawn);
}

static const struct {
  void (*add_text)(const find *found, bool colour, text *out);
  void (*draw)(const find *found, panels *page);
} PORTRAITS[TB_FORMS] = {[TB_PUZZLE] = {add_puzzle_text, draw_puzzle},
                         [TB_FIGURES] = {add_file_text, draw_figures},
                         [TB_EXACT_COVER] = {add_file_text, draw_matrix}};

void portrait_add_text(const find *found, bool colour, text *out) {
  PORTRAITS[tb_instance_form(&found->instance)].add_text(found, colour, out);
}

void portrait_add_svg(const find *found, const word_list *captions, text *out) {
  double top = (double)captions->count * CAPTION_HEIGHT + GAP;
  panels page = {0};
  PORTRAITS[tb_instance_form(&found->instance)].draw(found, &page);
  tb_spot room = page.size;
  double width = GREATER(room.x, CAPTION_WIDTH);
  text_addf(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\">", width + 2 * GAP,
            top + room.y + 2 * GAP);
  text_addf(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/><g transform=\"translate(%d %d)\">",
            GAP, GAP / 2);
  svg heading = {0};
  tb_spot corner = {width / CAPTION_HEIGHT, (double)captions->count};
  for (size_t i = 0; i < captions->count; i++)
    svg_add_caption(&heading, (tb_spot){corner.x / 2, (double)i + 0.5}, corner.x, captions->items[i]);
  svg_finish(&heading, corner, CAPTION_HEIGHT, "the nodes of both strategies", out);
  text_addf(out, "<g transform=\"translate(%.0f %.0f)\">%s</g></g></svg>\n", (width - room.x) / 2, top,
            text_string(&page.svg));
  text_free(&page.svg);
}
