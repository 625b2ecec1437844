#include "show/svg.h"

#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

/* First Paul Tol's light scheme: neighbours stay apart for colour-blind readers. Then hues and depths that it
 * lacks. Captions can be read on all. */
static const char *const FILLS[SVG_COLOURS] = {"#77aadd",
                                               "#ee8866",
                                               "#eedd88",
                                               "#44bb99",
                                               "#ffaabb",
                                               "#99ddff",
                                               "#bbcc33",
                                               "#aaaa00",
                                               "#b48ee0",
                                               "#ffb52e",
                                               "#b8f0c0",
                                               "#e06ba0",
                                               "#c49a74",
                                               "#22c4d8",
                                               "#e3ccff",
                                               "#5fa84e",
                                               [PLACED_COLOUR] = "#c9ced6",
                                               [EMPTY_COLOUR] = "#ffffff",
                                               [OPTIONAL_COLOUR] = "#eceae2",
                                               [BLOCKED_COLOUR] = "#4a4f57"};

/* Captions are scaled down from this size, since viewers round or raise a font of under a pixel. */
enum { FONT_SIZE = 10 };

const char *svg_fill(int colour) {
  return FILLS[colour];
}

int colour_of(const picture *drawn, int32_t owner) {
  if (owner >= 0)
    return drawn->colours[owner];
  if (owner == CELL_OPTIONAL)
    return OPTIONAL_COLOUR;
  return owner == CELL_BLOCKED ? BLOCKED_COLOUR : EMPTY_COLOUR;
}

/* To a hundredth of a cell. A large board has millions, for which printf is slow. */
static void add_length(text *out, double length) {
  long long hundredths = llround(100 * length);
  if (hundredths < 0)
    text_add_char(out, '-');
  uint64_t whole = (uint64_t)llabs(hundredths) / 100, rest = (uint64_t)llabs(hundredths) % 100;
  text_add_number(out, whole);
  if (rest == 0)
    return;
  text_add(out, rest < 10 ? ".0" : ".");
  text_add_number(out, rest % 10 == 0 ? rest / 10 : rest);
}

static void add_spot(text *out, tb_spot at) {
  add_length(out, at.x);
  text_add_char(out, ' ');
  add_length(out, at.y);
}

void path_add_spot(text *path, char command, tb_spot at) {
  text_add_char(path, command);
  add_spot(path, at);
}

void path_add_line(text *path, tb_spot from, tb_spot to) {
  path_add_spot(path, 'M', from);
  path_add_spot(path, 'L', to);
}

void path_add_polygon(text *path, const tb_spot *corners, size_t count) {
  for (size_t i = 0; i < count; i++)
    path_add_spot(path, i == 0 ? 'M' : 'L', corners[i]);
  text_add_char(path, 'z');
}

void path_add_circle(text *path, tb_spot centre, double radius) {
  path_add_spot(path, 'M', (tb_spot){centre.x - radius, centre.y});
  for (int way = 1; way >= -1; way -= 2)
    text_addf(path, "a%g %g 0 0 1 %g 0", radius, radius, 2 * way * radius);
  text_add_char(path, 'z');
}

void svg_add_face(svg *image, int colour, double light, bool has_outline, const text *path) {
  long fill = strtol(FILLS[colour] + 1, NULL, 16);
  text_add(&image->faces, "<path fill=\"#");
  for (int shift = 16; shift >= 0; shift -= 8)
    text_addf(&image->faces, "%02x", (unsigned)(light * (double)(fill >> shift & 0xff)));
  text_addf(&image->faces, "\"%s d=\"%s\"/>", has_outline ? "" : " stroke-opacity=\".12\"", path->bytes);
}

static void add_path(const char *attributes, const text *path, text *out) {
  if (path->length > 0)
    text_addf(out, "<path %s d=\"%s\"/>", attributes, path->bytes);
}

void svg_add_edges(svg *image, const text *path) {
  add_path("fill=\"none\"", path, &image->faces);
}

static void add_escaped(text *out, const char *words) {
  for (; *words; words++) {
    if (*words == '&' || *words == '<' || *words == '>')
      text_addf(out, "&#%d;", *words);
    else
      text_add_char(out, *words);
  }
}

static void add_words(text *out, tb_spot centre, double room, double largest_font, const char *words) {
  static const double CHARACTER_WIDTH = 0.65; /* in font sizes */
  text shown = {0};
  text_add_printable(&shown, words);
  int characters = 0;
  for (const char *at = text_string(&shown); *at; at++)
    characters += !continues_character(*at);
  double font = LESSER(largest_font, room / (CHARACTER_WIDTH * (characters + 1)));
  text_add(out, "<text transform=\"translate(");
  add_spot(out, centre);
  text_addf(out, ") scale(%.3g)\" dy=\"3.5\">", font / FONT_SIZE);
  add_escaped(out, text_string(&shown));
  text_add(out, "</text>");
  text_free(&shown);
}

void svg_add_caption(svg *image, tb_spot centre, double room, const char *words) {
  add_words(&image->captions, centre, room, image->has_small_captions ? 0.48 : 0.6, words);
}

void svg_add_heading(svg *image, tb_spot centre, double room, const char *words) {
  add_words(&image->headings, centre, room, 0.45, words);
}

void svg_add_note(svg *image, tb_spot start, const char *words) {
  text_addf(&image->headings,
            "<text transform=\"translate(%g %g) scale(.036)\" dy=\"3.5\" text-anchor=\"start\">%s</text>",
            start.x, start.y, words);
}

static void add_filled(const text paths[SVG_COLOURS], const char *attributes, text *out) {
  for (int colour = 0; colour < SVG_COLOURS; colour++)
    if (paths[colour].length > 0)
      text_addf(out, "<path fill=\"%s\"%s d=\"%s\"/>", FILLS[colour], attributes, paths[colour].bytes);
}

static void add_paths(const svg *image, text *out) {
  bool has_own_lines = image->borders.length == 0 && image->seams.length == 0;
  text_addf(out, "<g stroke=\"#22252a\" stroke-width=\"%s\" stroke-linejoin=\"round\">",
            image->has_thin_lines ? ".04" : ".09");
  add_path("fill=\"#8c939e\" fill-opacity=\".22\" stroke=\"#8c939e\" stroke-width=\".03\"", &image->underlay,
           out);
  add_filled(image->ghosts, " fill-opacity=\".45\" stroke=\"none\"", out);
  add_filled(image->outlines, has_own_lines ? "" : " stroke=\"none\"", out);
  add_path("fill=\"none\" stroke-linecap=\"round\"", &image->borders, out);
  add_path("stroke-width=\".04\" stroke-dasharray=\".1\"", &image->seams, out);
  add_path("stroke-opacity=\".2\" stroke-width=\".04\"", &image->mesh, out);
  add_path("fill=\"#22252a\" stroke=\"none\"", &image->marks, out);
  if (image->faces.length > 0)
    text_addf(out, "<g stroke-width=\".05\" stroke-linecap=\"round\">%s</g>", image->faces.bytes);
  text_add(out, "</g>");
}

static void add_texts(const text *elements, const char *fill, text *out) {
  if (elements->length > 0)
    text_addf(out, "<g fill=\"%s\" font-family=\"sans-serif\" font-size=\"%d\" text-anchor=\"middle\">%s</g>",
              fill, FONT_SIZE, elements->bytes);
}

void svg_finish(svg *image, tb_spot corner, double pixels, const char *title, text *out) {
  static const double MARGIN = 0.1; /* for the outer half of a stroke */
  double width = corner.x + 2 * MARGIN, height = corner.y + 2 * MARGIN;
  text_addf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"%s\" width=\"%.0f\" "
            "height=\"%.0f\" viewBox=\"%g %g %g %g\"%s>",
            title, GREATER(1, width * pixels), GREATER(1, height * pixels), -MARGIN, -MARGIN, width, height,
            image->has_paper ? " style=\"background:#fff;color:#22252a\"" : "");
  add_paths(image, out);
  add_texts(&image->captions, "#22252a", out);
  add_texts(&image->headings, "currentColor", out); /* a page may be dark */
  text_add(out, "</svg>");
  svg_free(image);
}

void svg_free(svg *image) {
  for (int colour = 0; colour < SVG_COLOURS; colour++) {
    text_free(&image->ghosts[colour]);
    text_free(&image->outlines[colour]);
  }
  text *const others[] = {&image->underlay, &image->borders, &image->seams,    &image->mesh,
                          &image->marks,    &image->faces,   &image->captions, &image->headings};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    text_free(others[i]);
}
