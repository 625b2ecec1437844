/* Symmetries as permutations: the public group, and the classes of covers that are no grid. */
#include "cover/group.h"
#include "cover/supply.h"
#include "engines/count/listing.h"
#include "runtime/context.h"
#include "runtime/numbers.h"
#include "solve/auto_count.h"
#include "support/brute_force.h"
#include "support/cases.h"
#include "support/runs.h"
#include "support/scrambled.h"

#include <stdlib.h>
#include <string.h>

static void assert_permutes_options(const tb_group *group, int32_t symmetry, const tb_matrix *matrix) {
  const tb_cover *cover = group->cover;
  bool *is_image = TB_NEW(cover->run, bool, matrix->options.count);
  for (int32_t option = 0; option < matrix->options.count; option++) {
    tb_move move = tb_image_of_move(group, symmetry, matrix->moves[option]);
    int32_t image = 0;
    while (image < matrix->options.count && memcmp(&matrix->moves[image], &move, sizeof move) != 0)
      image++;
    assert_true(image < matrix->options.count && !is_image[image]);
    assert_int_equal(matrix->worths[image], matrix->worths[option]);
    is_image[image] = true;
  }
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    int32_t image = tb_image_of_kind(group, symmetry, kind);
    assert_memory_equal(&cover->kinds[image], &cover->kinds[kind], sizeof(tb_kind));
    assert_int_equal(tb_optional_copies(cover, image), tb_optional_copies(cover, kind));
  }
}

/* Writes the order of the group for each choice of flags. It must be the same however the board is turned. */
static void check_groups(tb_run *run, const tb_instance *instance, void *context) {
  int32_t *orders = context;
  for (int32_t turn = 0; turn < TB_TURNS; turn++) {
    const tb_cover *cover = tb_cover_new(run, instance, turn, true);
    tb_matrix matrix = tb_matrix_new(cover);
    for (unsigned only = 0; only <= (TB_KEEPING_KINDS | TB_WITHOUT_MIRRORS); only++) {
      tb_group group = tb_group_new(cover, only);
      assert_true(turn == 0 || group.order == orders[only]);
      orders[only] = group.order;
      for (int32_t symmetry = 0; symmetry < group.order; symmetry++)
        assert_permutes_options(&group, symmetry, &matrix);
      tb_group_free(&group);
    }
  }
}

static void symmetries_map_the_options_onto_themselves(void **state) {
  (void)state;
  uint64_t seed = 61;
  int larger = 0;
  for (int i = 0; i < 400; i++) {
    tb_instance instance = i % 2 ? random_puzzle(&seed, TB_COUNT, 4, 4, TB_RANGES | TB_GAPS)
                                 : random_puzzle(&seed, TB_PACK, 4, 4, TB_WORTHS);
    if (i % 3) /* random holes leave few symmetries */
      memset(instance.board.cells, 1, (size_t)instance.board.height * (size_t)instance.board.width);
    tb_instance room;
    int32_t orders[4];
    in_a_run(tb_instance_merged(&instance, &room), check_groups, orders);
    larger += orders[0] > orders[TB_KEEPING_KINDS];
    tb_instance_free(&room);
    tb_instance_free(&instance);
  }
  assert_true(larger > 20);
}

static void assert_orders(const tb_instance *instance, int32_t all, int32_t keeping_kinds, int32_t turns) {
  int32_t orders[4];
  in_a_run(instance, check_groups, orders);
  assert_int_equal(orders[0], all);
  assert_int_equal(orders[TB_KEEPING_KINDS], keeping_kinds);
  assert_int_equal(orders[TB_WITHOUT_MIRRORS], turns);
}

static void a_mirror_swaps_only_pieces_of_equal_copies_and_worth(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 4, 4, "###/#.. ###/..#");
  assert_orders(&instance, 8, 4, 4);
  instance.pieces[1].copies = 2;
  assert_orders(&instance, 4, 4, 4);
  instance.pieces[0].copies = 2;
  assert_true(tb_piece_set_worth(&instance, 1, 5));
  assert_orders(&instance, 4, 4, 4);
  instance.reflect = true; /* one shape with two worths */
  assert_orders(&instance, 8, 8, 4);
  tb_instance_free(&instance);
}

typedef struct {
  const tb_cover *(*hide)(tb_run *run, const tb_instance *instance);
  uint64_t listed;
} hidden_grid;

static bool count_listed(const tb_cover *cover, const tb_move *moves, int32_t count, void *listed) {
  tb_placement placements[16];
  int32_t pieces = 0;
  for (int32_t i = 0; i < count; i++)
    if (cover->stencils[moves[i].stencil].kind != cover->gap_kind)
      placements[pieces++] = tb_move_placement(cover, moves[i]);
  assert_true(tb_witness_check(tb_context_of(cover->run)->instance, placements, pieces, &(int64_t){0}, NULL));
  ++*(uint64_t *)listed;
  return true;
}

static void count_and_list_hidden(tb_run *run, const tb_instance *instance, void *context) {
  hidden_grid *self = context;
  const tb_cover *cover = tb_tighten_supply(self->hide(run, instance));
  tb_count_classes(cover, tb_count_by_regions);
  tb_hand_over_tilings(cover, &(tb_listing_job){.receiver = count_listed, .context = &self->listed});
}

static void a_grid_has_the_same_classes_without_its_layout(void **state) {
  (void)state;
  uint64_t seed = 62;
  int several = 0;
  for (int i = 0; i < 1500; i++) {
    unsigned features = TB_RANGES | TB_GAPS | TB_DISTINCT | (i % 3 ? 0 : TB_ROTATIONS);
    tb_instance given = random_puzzle(&seed, TB_COUNT, 3, 4, features), room;
    if (i % 5)
      memset(given.board.cells, 1, (size_t)given.board.height * (size_t)given.board.width);
    uint64_t classes = strtoull(brute_force(&given).digits, NULL, 10);
    hidden_grid hidden = {.hide = i % 2 ? scrambled_cover : opaque_cover};
    assert_int_equal(in_a_run(tb_instance_merged(&given, &room), count_and_list_hidden, &hidden), classes);
    assert_int_equal(hidden.listed, classes);
    several += classes > 1 && tb_instance_features(&given) & TB_DISTINCT;
    tb_instance_free(&room);
    tb_instance_free(&given);
  }
  assert_true(several > 100);
}

/* A wheel is a cover that never was a grid: a rim of cells, and a hub. Its group is that of a polygon. A step
 * round the rim also takes each of three kinds to the next, and a mirror swaps two of them. Every symmetry
 * keeps the fourth. Options of different kinds may have the same cells. */
enum { MOST_RIM = 12, KINDS = 4, MOST_OPTIONS = 256, MOST_CLASSES = 1 << 13 };

typedef struct {
  uint32_t cells;
  int32_t kind;
} wheel_option;

typedef struct {
  tb_builder builder;
  int32_t rim; /* the hub comes next; symmetry `name` mirrors if it is no less, then takes `name` steps */
  tb_kind kinds[KINDS];
  int32_t optional[KINDS];
  wheel_option options[MOST_OPTIONS];
  int32_t option_count, order;
  /* Each class as the least of its tilings' codes. */
  uint64_t classes[MOST_CLASSES];
  int times_seen[MOST_CLASSES];
  size_t class_count;
} wheel;

static int32_t turn_cell(const wheel *self, int32_t name, int32_t cell) {
  return cell == self->rim ? cell : ((name < self->rim ? cell : self->rim - cell) + name) % self->rim;
}

static wheel_option turn_option(const wheel *self, int32_t name, wheel_option option) {
  int32_t steps = self->rim % 3 == 0 ? name : 0;
  wheel_option image = {.kind = option.kind};
  if (option.kind < 3)
    image.kind = ((name < self->rim ? option.kind : 3 - option.kind) + steps) % 3;
  for (int32_t cell = 0; cell <= self->rim; cell++)
    image.cells |= (option.cells >> cell & 1) << turn_cell(self, name, cell);
  return image;
}

static void add_orbit(wheel *self, wheel_option option) {
  for (int32_t name = 0; name < 2 * self->rim; name++) {
    wheel_option image = turn_option(self, name, option);
    bool is_new = true;
    for (int32_t i = 0; i < self->option_count; i++)
      is_new &= self->options[i].cells != image.cells || self->options[i].kind != image.kind;
    if (is_new)
      self->options[self->option_count++] = image;
  }
}

static void add_random_kinds(wheel *self, uint64_t *seed, int32_t first, int32_t end) {
  int32_t size = random_between(seed, 1, 3),
          least = random_between(seed, 0, 1) * random_between(seed, 0, 6 / size);
  int32_t room = (self->rim + 1) / size; /* a range up to here is open above */
  const int32_t copies[] = {TB_UNLIMITED, TB_MAX(least, room), TB_MAX(least, 1), least + 2};
  tb_kind kind = {size, copies[random_between(seed, 0, 3)], size};
  for (int32_t i = first; i < end; i++) {
    self->kinds[i] = kind;
    self->optional[i] = kind.copies == TB_UNLIMITED ? 0 : kind.copies - least;
  }
  for (int orbits = random_between(seed, 1, 2); orbits > 0; orbits--) {
    wheel_option option = {.kind = random_between(seed, first, end - 1)};
    while (__builtin_popcount(option.cells) < size)
      option.cells |= 1U << random_between(seed, 0, self->rim);
    add_orbit(self, option);
  }
  if (size == 1) /* the hub must be covered somehow */
    add_orbit(self, (wheel_option){1U << self->rim, first});
}

static int by_anchor_and_kind(const void *left, const void *right) {
  const wheel_option *a = left, *b = right;
  int order = __builtin_ctz(a->cells) - __builtin_ctz(b->cells);
  return order ? order : a->kind - b->kind;
}

static tb_placement wheel_placement(const tb_cover *cover, tb_move move) {
  (void)cover;
  return (tb_placement){.piece = move.stencil};
}

static tb_position wheel_position(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover, (void)axis;
  return (tb_position){.line = cell};
}

static void find_wheel_symmetries(tb_group *group, unsigned only) {
  const wheel *self = (const wheel *)group->cover->builder;
  group->order = only & TB_WITHOUT_MIRRORS ? self->rim : 2 * self->rim;
  group->names = TB_NEW(group->cover->run, int32_t, group->order);
  group->kind_images = TB_NEW(group->cover->run, int32_t, KINDS * group->order);
  for (int32_t name = 0; name < group->order; name++) {
    group->names[name] = name;
    for (int32_t kind = 0; kind < KINDS; kind++)
      group->kind_images[KINDS * name + kind] = turn_option(self, name, (wheel_option){0, kind}).kind;
  }
  if (only & TB_KEEPING_KINDS)
    group->order = 1;
}

static int32_t wheel_image(const tb_cover *cover, int32_t name, int32_t cell) {
  return turn_cell((const wheel *)cover->builder, name, cell);
}

static tb_cover wheel_cover(tb_run *run, wheel *self) {
  qsort(self->options, (size_t)self->option_count, sizeof *self->options, by_anchor_and_kind);
  tb_stencil *stencils = TB_NEW(run, tb_stencil, self->option_count);
  int32_t *first = TB_NEW(run, int32_t, self->rim + 2);
  for (int32_t i = 0; i < self->option_count; i++) {
    int32_t *cells = TB_NEW(run, int32_t, self->rim + 1), size = 0;
    for (uint32_t rest = self->options[i].cells; rest; rest &= rest - 1)
      cells[size++] = __builtin_ctz(rest);
    stencils[i] = (tb_stencil){.kind = self->options[i].kind, .worth = size};
    for (int32_t later = tb_cut_stencil(&stencils[i], cells, size) + 1; later <= self->rim + 1; later++)
      first[later]++;
  }
  self->builder = (tb_builder){.placement = wheel_placement,
                               .axis_count = 1,
                               .position = wheel_position,
                               .find_symmetries = find_wheel_symmetries,
                               .image = wheel_image};
  tb_cover cover = {.run = run,
                    .cell_count = self->rim + 1,
                    .kinds = self->kinds,
                    .kind_count = KINDS,
                    .has_copies =
                        self->kinds[0].copies != TB_UNLIMITED || self->kinds[3].copies != TB_UNLIMITED,
                    .optional_copies = self->optional,
                    .gap_kind = -1,
                    .stencils = stencils,
                    .stencil_count = self->option_count,
                    .first_stencil = first,
                    .builder = &self->builder};
  tb_number_cells_densely(&cover);
  tb_measure_stencils(&cover);
  return cover;
}

/* Its place in `classes`, which is `class_count` if it is new. */
static size_t find_class(wheel *self, const wheel_option *tiling, int32_t count) {
  uint64_t least = UINT64_MAX;
  for (int32_t name = 0; name < self->order; name++) {
    uint64_t code = 0;
    for (int32_t i = 0; i < count; i++) {
      wheel_option image = turn_option(self, name, tiling[i]);
      code += tb_mix((uint64_t)image.cells * KINDS + (uint64_t)image.kind);
    }
    least = TB_MIN(least, code);
  }
  assert_true(self->class_count < MOST_CLASSES);
  self->classes[self->class_count] = least;
  size_t place = 0;
  while (self->classes[place] != least)
    place++;
  return place;
}

static bool has_right_copies(const wheel *self, const wheel_option *tiling, int32_t count) {
  for (int32_t kind = 0; kind < KINDS; kind++) {
    int32_t used = 0, most = self->kinds[kind].copies;
    for (int32_t i = 0; i < count; i++)
      used += tiling[i].kind == kind;
    if (most != TB_UNLIMITED && (used > most || used < most - self->optional[kind]))
      return false;
  }
  return true;
}

/* Brute force, from the highest cell down. It gives up, with false, after so many ways to cover the cells. */
static bool find_classes(wheel *self, uint32_t open, wheel_option *tiling, int32_t count, int *ways_left) {
  if (open == 0 && has_right_copies(self, tiling, count)) {
    size_t place = find_class(self, tiling, count);
    self->class_count += place == self->class_count;
  }
  if (open == 0)
    return --*ways_left > 0;
  for (int32_t i = 0; i < self->option_count; i++) {
    tiling[count] = self->options[i];
    uint32_t cells = tiling[count].cells;
    bool is_next = (cells & ~open) == 0 && __builtin_clz(cells) == __builtin_clz(open);
    if (is_next && !find_classes(self, open & ~cells, tiling, count + 1, ways_left))
      return false;
  }
  return true;
}

static bool tally_class(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  (void)cover;
  wheel *self = context;
  wheel_option tiling[MOST_RIM + 1];
  for (int32_t i = 0; i < count; i++)
    tiling[i] = self->options[moves[i].stencil];
  size_t place = find_class(self, tiling, count);
  assert_true(place < self->class_count);
  self->times_seen[place]++;
  return true;
}

static void count_list_and_draw(tb_run *run, const tb_instance *instance, void *context) {
  (void)instance;
  enum { MOST_DRAWN_CLASSES = 12, DRAWS_EACH = 60 };
  wheel *self = context;
  tb_cover cover = wheel_cover(run, self);
  tb_count_classes(&cover, tb_count_by_regions);

  tb_listing_job job = {.receiver = tally_class, .context = self};
  tb_hand_over_tilings(&cover, &job);
  for (size_t i = 0; i < self->class_count; i++)
    assert_int_equal(self->times_seen[i], 1);

  if (self->class_count > MOST_DRAWN_CLASSES)
    return;
  job.is_sample = true;
  job.draws = DRAWS_EACH * self->class_count;
  job.seed = self->classes[0];
  tb_hand_over_tilings(&cover, &job);
  for (size_t i = 0; i < self->class_count; i++)
    assert_in_range(self->times_seen[i], DRAWS_EACH / 2, DRAWS_EACH * 8 / 5);
}

static void wheels_have_the_classes_that_brute_force_finds(void **state) {
  (void)state;
  static const int32_t RIMS[] = {3, 5, 6, 6, 7, 9, MOST_RIM};
  uint64_t seed = 63;
  int several[MOST_RIM + 1] = {0};
  for (int i = 0; i < 2500; i++) {
    wheel *self = test_calloc(1, sizeof *self);
    self->rim = RIMS[i % TB_COUNT_OF(RIMS)];
    self->order = i % 3 ? 2 * self->rim : self->rim;
    add_random_kinds(self, &seed, 0, 3);
    add_random_kinds(self, &seed, 3, KINDS);
    wheel_option tiling[MOST_RIM + 2];
    int ways_left = MOST_CLASSES / 2;
    if (find_classes(self, (2U << self->rim) - 1, tiling, 0, &ways_left)) {
      tb_instance question = {.problem = TB_COUNT, .switches = TB_DISTINCT | (i % 3 ? 0 : TB_ROTATIONS)};
      assert_int_equal(in_a_run(&question, count_list_and_draw, self), self->class_count);
      several[self->rim] += self->class_count > 1;
    }
    test_free(self);
  }
  for (size_t i = 0; i < TB_COUNT_OF(RIMS); i++)
    assert_true(several[RIMS[i]] > 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(symmetries_map_the_options_onto_themselves),
      cmocka_unit_test(a_mirror_swaps_only_pieces_of_equal_copies_and_worth),
      cmocka_unit_test(a_grid_has_the_same_classes_without_its_layout),
      cmocka_unit_test(wheels_have_the_classes_that_brute_force_finds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
