/* `generate`: every combination of a generator's values, `count` times. An index is a number in mixed radix,
 * whose digits choose the values, so nothing is kept for each instance. */
#include "config/axis.h"
#include "config/instance_keys.h"
#include "config/source.h"
#include "util/memory.h"

#include <internal/puzzle.h>
#include <stdlib.h>
#include <string.h>

enum { COMMON_KEYS = 5 /* kind, size, pieces, count and seed */ };
enum { MOST_AXES = MOST_PARAMETERS + 2, SEED_BITS = 48 /* a spreadsheet keeps 15 digits */ };

typedef struct {
  sweep_axis line;
  unsigned sets; /* bit i if it gives parameter i */
  size_t column;
} dimension;

typedef struct {
  const generator *maker;
  tb_instance prototype;           /* problem, moves, and the pieces unless those are swept */
  dimension dimensions[MOST_AXES]; /* in the config's order, the last changing fastest */
  size_t dimension_count;
  const dimension *seeds, *sizes;  /* or NULL */
  size_t side_columns[LAYERS + 1]; /* of those that `sizes` sets */
  uint64_t samples;
  bool numbers_samples;
} generator_sweep;

typedef struct {
  const axis_value *chosen[MOST_AXES];
  int32_t values[MOST_PARAMETERS];
  const tb_instance *prototype;
  uint64_t seed;
  uint32_t sample;
} sweep_point;

/* The first sample has the seed itself, so that any param_seed, given as `seed`, brings its instance back. */
static uint64_t seed_of_sample(uint64_t seed, uint32_t sample) {
  uint64_t random = seed;
  random_absorb(&random, sample);
  return sample == 0 ? seed : tb_random(&random) >> (64 - SEED_BITS);
}

static sweep_point point_at(const generator_sweep *swept, size_t index) {
  uint32_t samples = (uint32_t)GREATER(swept->samples, 1), rest = (uint32_t)index / samples;
  sweep_point at = {.prototype = &swept->prototype, .sample = (uint32_t)index % samples};
  at.values[LAYERS] = 1; /* a flat lattice has no such dimension */
  for (size_t left = swept->dimension_count; left > 0; left--) {
    size_t d = left - 1;
    const dimension *along = &swept->dimensions[d];
    const axis_value *value = &along->line.values[rest % (uint32_t)along->line.count];
    at.chosen[d] = value;
    rest /= (uint32_t)along->line.count;
    for (int i = 0; along->sets >> i; i++)
      at.values[i] = along->sets >> i & 1 ? (int32_t)value->number : at.values[i];
    at.prototype = value->prototype ? value->prototype : at.prototype;
    at.seed = along == swept->seeds ? seed_of_sample(value->number, at.sample) : at.seed;
  }
  return at;
}

static void label(const void *state, size_t index, text *name, char **params) {
  const generator_sweep *swept = state;
  sweep_point at = point_at(swept, index);
  for (size_t d = 0; d < swept->dimension_count; d++) {
    const dimension *along = &swept->dimensions[d];
    const char *shown = at.chosen[d]->shown;
    if (along->line.is_swept) {
      text_add_char(name, '/');
      text_add(name, along->line.name);
      text_add_char(name, '=');
      text_add(name, shown);
    }
    text param = {0};
    if (along == swept->seeds)
      text_add_number(&param, at.seed);
    else
      text_add(&param, shown);
    params[along->column] = text_take(&param);
    for (int side = HEIGHT; along == swept->sizes && along->sets >> side; side++)
      params[swept->side_columns[side]] = copy_string(shown);
  }
  if (swept->numbers_samples) {
    text_add_char(name, '/');
    text_add_number(name, at.sample + 1);
  }
}

static bool build(const void *state, size_t index, tb_instance *instance, fault *why) {
  const generator_sweep *swept = state;
  sweep_point at = point_at(swept, index);
  must_allocate(tb_instance_copy(at.prototype, instance));
  return generator_make(swept->maker, at.values, at.seed, instance, why);
}

static void release(void *state) {
  generator_sweep *swept = state;
  for (size_t d = 0; d < swept->dimension_count; d++)
    axis_free(&swept->dimensions[d].line);
  tb_instance_free(&swept->prototype);
  free(swept);
}

static bool read_kind(const yaml_node *map, generator_sweep *swept, fault *why) {
  const yaml_node *kind = yaml_find(map, "kind");
  if (!kind)
    return FAIL_AT(
        why, map,
        "'generate' needs a 'kind', as in {kind: random, size: 8}; see 'tilebench list generators'");
  if (!expect_text(kind, "the name of one generator", why))
    return false;
  swept->maker = generator_find(kind->text, why);
  if (!swept->maker)
    return BLAME(why, kind);
  return problem_is_in(swept->prototype.problem, generator_problems(swept->maker)) ||
         FAIL_AT(why, kind, "'%s' makes no instances of %s; see 'tilebench list generators'", kind->text,
                 tb_problem_name(swept->prototype.problem));
}

/* Reads what the entry says of the lattice and the moves. Layers imply the cube, as in a board's size. */
static bool read_setting(const yaml_node *entry_map, const yaml_node *map, generator_sweep *swept,
                         fault *why) {
  static const key GRID_KEYS[] = {INSTANCE_KEYS};
  const generator *maker = swept->maker;
  for (size_t i = 0; maker->makes_covers && i < COUNT_OF(GRID_KEYS); i++)
    if (yaml_find(entry_map, GRID_KEYS[i].name))
      return FAIL_AT(why, yaml_find(entry_map, GRID_KEYS[i].name),
                     "'%s' means nothing for '%s', which makes an exact cover with no board or pieces",
                     GRID_KEYS[i].name, maker->name);
  const yaml_node *layers = generator_takes_any_lattice(maker) ? yaml_find(map, "layers") : NULL;
  if (layers)
    swept->prototype.lattice = TB_CUBE;
  if (!read_moves(entry_map, &swept->prototype, why))
    return false;
  const tb_lattice *lattice = tb_instance_lattice(&swept->prototype);
  if (swept->prototype.lattice != TB_SQUARE && !generator_takes_any_lattice(maker))
    return FAIL_AT(why, yaml_find(map, "kind"),
                   "'%s' needs the square lattice, and this entry's is %s; see 'tilebench list generators'",
                   maker->name, lattice->name);
  return !layers || lattice->has_layers ||
         FAIL_AT(why, layers, "the %s lattice has no layers", lattice->name);
}

static bool check_keys(const yaml_node *map, const generator *maker, fault *why) {
  key keys[MOST_PARAMETERS + COMMON_KEYS] = {{"kind"}};
  size_t count = 1;
  for (const parameter *taken = maker->parameters; taken->name; taken++)
    keys[count++].name = taken->name;
  if (generator_has_sides(maker))
    keys[count++].name = "size";
  if (generator_takes_pieces(maker))
    keys[count++].name = "pieces";
  for (int i = 0; i < 2; i++) {
    const char *name = i ? "seed" : "count";
    if (maker->is_random)
      keys[count++].name = name;
    else if (yaml_find(map, name))
      return FAIL_AT(why, yaml_find(map, name), "'%s' is not random, so it takes no '%s'", maker->name, name);
  }
  const yaml_node *side;
  return read_map(map, "'generate'", keys, count, NULL, why) &&
         find_one_of(map, (const char *const[]){"size", "height"}, 2, &side, why) &&
         find_one_of(map, (const char *const[]){"size", "width"}, 2, &side, why);
}

static dimension *add_dimension(generator_sweep *swept, suite *loaded, const char *name, unsigned sets) {
  dimension *along = &swept->dimensions[swept->dimension_count++];
  *along = (dimension){{.name = name}, sets, param_column(loaded, name)};
  return along;
}

/* `size` sets each side that is not given by its name, which only the layers may be. */
static bool read_sizes(const yaml_node *map, generator_sweep *swept, suite *loaded, fault *why) {
  const parameter *parameters = swept->maker->parameters;
  dimension *along = add_dimension(swept, loaded, "size", 0);
  swept->sizes = along;
  for (int side = HEIGHT; side < generator_side_count(swept->maker, tb_instance_lattice(&swept->prototype));
       side++)
    if (!yaml_find(map, parameters[side].name)) {
      along->sets |= 1U << side;
      swept->side_columns[side] = param_column(loaded, parameters[side].name);
    }
  parameter size = {.name = "size", .summary = "", .least = 1, .most = TB_MAX_SIDE};
  return read_number_axis(yaml_find(map, "size"), &size, &along->line, why);
}

static bool read_dimension(const yaml_node *map, size_t index, generator_sweep *swept, suite *loaded,
                           fault *why) {
  const char *name = map->keys[index]->text;
  const yaml_node *value = map->items[index];
  const parameter *parameters = swept->maker->parameters;
  if (!strcmp(name, "count")) {
    swept->numbers_samples = true;
    return read_whole(value, 1, MAX_RUNS, &swept->samples, why);
  }
  if (!strcmp(name, "pieces"))
    return read_piece_axis(value, &swept->prototype, &add_dimension(swept, loaded, "pieces", 0)->line, why);
  if (!strcmp(name, "seed")) {
    dimension *along = add_dimension(swept, loaded, "seed", 0);
    swept->seeds = along;
    return read_number_axis(value, NULL, &along->line, why);
  }
  if (!strcmp(name, "size") && generator_has_sides(swept->maker))
    return read_sizes(map, swept, loaded, why);
  for (int i = 0; parameters[i].name; i++)
    if (!strcmp(name, parameters[i].name))
      return read_number_axis(value, &parameters[i],
                              &add_dimension(swept, loaded, parameters[i].name, 1U << i)->line, why);
  return true;
}

static bool add_defaults(const yaml_node *map, generator_sweep *swept, suite *loaded, fault *why) {
  const parameter *parameters = swept->maker->parameters;
  for (int i = 0; parameters[i].name; i++) {
    bool is_side = i <= WIDTH && generator_has_sides(swept->maker);
    bool is_given = yaml_find(map, parameters[i].name) || (swept->sizes && swept->sizes->sets >> i & 1);
    if (is_given || !generator_uses_parameter(swept->maker, tb_instance_lattice(&swept->prototype), i))
      continue;
    if (parameters[i].usual == REQUIRED)
      return FAIL_AT(why, map, "'%s' needs '%s'%s", swept->maker->name, parameters[i].name,
                     is_side ? ", or 'size' for both sides" : "");
    axis_add_number(&add_dimension(swept, loaded, parameters[i].name, 1U << i)->line, &parameters[i],
                    (uint64_t)parameters[i].usual);
  }
  if (swept->maker->is_random && !swept->seeds) {
    dimension *along = add_dimension(swept, loaded, "seed", 0);
    swept->seeds = along;
    axis_add_number(&along->line, NULL, loaded->seed);
  }
  return true;
}

static bool check_swept_goals(const yaml_node *entry_map, const generator_sweep *swept, fault *why) {
  for (size_t d = 0; d < swept->dimension_count; d++) {
    const sweep_axis *line = &swept->dimensions[d].line;
    for (size_t i = 0; i < line->count && line->values[i].prototype; i++)
      if (!check_goal_key(entry_map, line->values[i].prototype, why))
        return false;
  }
  return true;
}

static bool read_prototype(const yaml_node *entry_map, const yaml_node *map, generator_sweep *swept,
                           fault *why) {
  const yaml_node *pieces = yaml_find(entry_map, "pieces");
  if (swept->maker->makes_covers)
    return true;
  if (swept->maker->makes_pieces)
    return !pieces || FAIL_AT(why, pieces, "'%s' makes its own pieces", swept->maker->name);
  if (yaml_find(map, "pieces"))
    return pieces ? FAIL_AT(why, pieces, "'pieces' is given both here and inside 'generate'")
                  : check_swept_goals(entry_map, swept, why);
  return read_given_pieces(entry_map, &swept->prototype, why);
}

/* Off the plain grid, the library limits the placements, which depend on all that a generator makes. */
static bool must_be_tried(const generator *maker, const tb_instance *prototype) {
  bool is_foreseen = generator_has_sides(maker) && generator_takes_pieces(maker);
  return (!tb_is_plain_grid(prototype) && !is_foreseen) || (maker->may_fail && maker->may_fail(prototype));
}

static bool try_instance(const yaml_node *entry_map, const generator_sweep *swept, size_t index, fault *why) {
  tb_instance trial;
  tb_error error;
  if (!build(swept, index, &trial, why))
    return false;
  bool is_valid = tb_instance_check(&trial, NULL, &error) || FAIL(why, "%s", error.message);
  is_valid = is_valid && check_goal_key(entry_map, &trial, why);
  tb_instance_free(&trial);
  return is_valid;
}

/* So that no instance fails once runs have begun. */
static bool check_points(const yaml_node *entry_map, const generator_sweep *swept, size_t count, fault *why) {
  for (size_t first = 0; first < count; first += swept->samples) {
    sweep_point at = point_at(swept, first);
    if (!generator_check(swept->maker, at.values, at.prototype, why))
      return false;
    size_t trials = must_be_tried(swept->maker, at.prototype) ? swept->samples : 0;
    for (size_t i = 0; i < trials; i++)
      if (!try_instance(entry_map, swept, first + i, why))
        return false;
  }
  return true;
}

bool read_sweep_source(const yaml_node *entry_map, const source_context *context, suite_entry *family,
                       fault *why) {
  static const source_kind KIND = {label, build, release};
  generator_sweep *swept = NEW(generator_sweep, 1);
  *swept = (generator_sweep){.prototype.problem = family->problem, .samples = 1};
  *family->source = (instance_source){.kind = &KIND, .state = swept};
  const yaml_node *map = yaml_find(entry_map, "generate");
  bool ok = read_kind(map, swept, why) && read_setting(entry_map, map, swept, why) &&
            check_keys(map, swept->maker, why);
  for (size_t i = 0; ok && i < map->count; i++)
    ok = read_dimension(map, i, swept, context->loaded, why);
  if (!ok || !add_defaults(map, swept, context->loaded, why))
    return false;
  size_t count = swept->samples;
  for (size_t d = 0; d < swept->dimension_count && count <= context->most_instances; d++)
    count *= swept->dimensions[d].line.count;
  if (count > context->most_instances)
    return fail_too_many_runs(map, why);
  family->instance_count = count;
  return read_prototype(entry_map, map, swept, why) &&
         (check_points(entry_map, swept, count, why) || BLAME(why, map));
}
