#include "generate/generator.h"

#include "generate/box.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <internal/lattice.h>
#include <internal/text.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define EACH_GENERATOR(X) \
  X(RECTANGLE) \
  X(RANDOM) \
  X(PLANTED) \
  X(AZTEC) \
  X(CAVES) \
  X(CORRIDORS) \
  X(RANDOM_PIECE) \
  X(CUT) \
  X(MEDLEY) \
  X(JUDGE) \
  X(DENSITY) \
  X(COMBS) \
  X(RINGS) \
  X(LATTICES) \
  X(QUEENS) \
  X(LANGFORD) \
  X(RANDOM_COVER)
/* clang-format on */

#define DECLARE(NAME) extern const generator NAME##_GENERATOR;
#define ADDRESS(NAME) &NAME##_GENERATOR,
EACH_GENERATOR(DECLARE)
static const generator *const GENERATORS[] = {EACH_GENERATOR(ADDRESS)};

const generator *generator_at(size_t index) {
  return index < COUNT_OF(GENERATORS) ? GENERATORS[index] : NULL;
}

const generator *generator_find(const char *name, fault *why) {
  const char *names[COUNT_OF(GENERATORS)];
  for (size_t i = 0; i < COUNT_OF(GENERATORS); i++) {
    if (!strcmp(name, GENERATORS[i]->name))
      return GENERATORS[i];
    names[i] = GENERATORS[i]->name;
  }
  tb_error error;
  tb_unknown_name(&error, "generator", name, names, COUNT_OF(names));
  fault_set(why, "%s", error.message);
  return NULL;
}

problem_set generator_problems(const generator *maker) {
  return (maker->makes_boards ? problems_with_boards() : 0) |
         (maker->makes_figures ? problems_with_figures() : 0) |
         (maker->makes_covers ? exact_cover_problems() : 0);
}

bool generator_takes_pieces(const generator *maker) {
  return maker->makes_boards && !maker->makes_pieces;
}

static bool has_parameter(const generator *maker, int index, const char *name) {
  return maker->parameters[index].name && !strcmp(maker->parameters[index].name, name);
}

bool generator_has_sides(const generator *maker) {
  return has_parameter(maker, HEIGHT, "height");
}

bool generator_takes_any_lattice(const generator *maker) {
  return has_parameter(maker, LAYERS, "layers");
}

int generator_side_count(const generator *maker, const tb_lattice *lattice) {
  return generator_has_sides(maker) ? 2 + (generator_takes_any_lattice(maker) && lattice->has_layers) : 0;
}

bool generator_uses_parameter(const generator *maker, const tb_lattice *lattice, int index) {
  return index != LAYERS || !generator_takes_any_lattice(maker) || lattice->has_layers;
}

/* The pieces are held against the full box, so that no seed can break a limit. */
static bool check_box(const generator *maker, const int32_t *values, const tb_instance *prototype,
                      fault *why) {
  const tb_lattice *lattice = tb_instance_lattice(prototype);
  const int32_t box[] = {values[HEIGHT], values[WIDTH],
                         generator_takes_any_lattice(maker) ? values[LAYERS] : 1};
  tb_point sides = box_sides(lattice, box);
  tb_instance sized = *prototype;
  sized.board = (tb_grid){.height = sides.layer * sides.row, .width = sides.col, .layers = sides.layer};
  tb_error error;
  return (tb_check_sides(lattice, sides, false, &error) && tb_check_wrap(&sized, &error) &&
          tb_check_placements(&sized, &error)) ||
         FAIL(why, "%s", error.message);
}

bool generator_check(const generator *maker, const int32_t *values, const tb_instance *prototype,
                     fault *why) {
  if (maker->makes_boards && generator_has_sides(maker) && !check_box(maker, values, prototype, why))
    return false;
  return !maker->check || maker->check(values, prototype, why);
}

bool generator_make(const generator *maker, const int32_t *values, uint64_t seed, tb_instance *instance,
                    fault *why) {
  /* With the values mixed in, the points of a sweep are independent samples even under one seed. */
  uint64_t random = seed;
  for (int i = 0; maker->parameters[i].name; i++)
    if (generator_uses_parameter(maker, tb_instance_lattice(instance), i))
      random_absorb(&random, (uint64_t)values[i]);
  if (maker->make(values, &random, instance))
    return true;
  tb_instance_free(instance);
  return FAIL(why, "%s", interrupt_signal() || !maker->failure ? "interrupted" : maker->failure);
}

static bool parse_fraction(const char *string, int32_t *value, fault *why) {
  char *end;
  double amount = strtod(string, &end); /* the program never leaves the C locale */
  bool is_decimal = end > string && strspn(string, "0123456789.eE+-") >= (size_t)(end - string);
  bool is_percentage = !strcmp(end + strspn(end, " "), "%");
  amount = round(amount * (is_percentage ? CERTAIN / 100 : CERTAIN));
  if (!is_decimal || (*end && !is_percentage) || !(amount >= 0 && amount <= CERTAIN))
    return FAIL(why, "'%.60s' is not a fraction from 0 to 1, such as 0.25 or 25%%", string);
  *value = (int32_t)amount;
  return true;
}

static bool parse_choice(const parameter *taken, const char *string, int32_t *value, fault *why) {
  for (*value = 0; *value <= taken->most; ++*value)
    if (!strcmp(string, taken->choices[*value]))
      return true;
  tb_error error;
  tb_unknown_name(&error, "choice", string, taken->choices, (size_t)taken->most + 1);
  return FAIL(why, "%s", error.message);
}

bool parameter_parse(const parameter *taken, const char *string, int32_t *value, fault *why) {
  if (taken->choices)
    return parse_choice(taken, string, value, why);
  if (taken->most == CERTAIN)
    return parse_fraction(string, value, why);
  uint64_t number;
  if (!parse_whole(string, taken->least, taken->most, &number, why))
    return false;
  *value = (int32_t)number;
  return true;
}

void parameter_add_value(const parameter *taken, int32_t value, text *out) {
  if (taken->choices) {
    text_add(out, taken->choices[value]);
    return;
  }
  int32_t unit = taken->most == CERTAIN ? CERTAIN : 1;
  text_add_number(out, value / unit);
  text_add(out, value % unit ? "." : "");
  for (value %= unit; value > 0; value %= unit) {
    unit /= 10;
    text_add_number(out, value / unit);
  }
}

static void describe_parameter(const parameter *taken, text *out) {
  text_addf(out, "    %-10s %s (", taken->name, taken->summary);
  parameter_add_value(taken, taken->least, out);
  for (int32_t i = 1; taken->choices && i < taken->most; i++)
    text_addf(out, ", %s", taken->choices[i]);
  text_add(out, taken->choices ? " or " : " to ");
  parameter_add_value(taken, taken->most, out);
  if (taken->usual != REQUIRED) {
    text_add(out, ", default ");
    parameter_add_value(taken, taken->usual, out);
  }
  text_add(out, ")\n");
}

void generators_describe(text *out) {
  for (size_t i = 0; i < COUNT_OF(GENERATORS); i++) {
    const generator *maker = GENERATORS[i];
    text_addf(out, "%s (%s", maker->name, name_problems(generator_problems(maker), ", ", ", ").string);
    text_add(out, maker->is_random ? "; random" : "");
    text_add(out, generator_takes_any_lattice(maker) ? "; any lattice" : "");
    text_addf(out, ")\n  %s\n", maker->summary);
    for (const parameter *taken = maker->parameters; taken->name; taken++)
      describe_parameter(taken, out);
    text_add_char(out, '\n');
  }
  text_add(out,
           "'size' sets height, width and any layers. Random generators also take 'count' and 'seed'.\n"
           "A list of values, or {from: 4, to: 20, step: 2}, sweeps a parameter, and sweeps multiply.\n"
           "Inside 'generate', 'pieces' is swept too: each item is one piece, or a list used together.\n");
}
