/* A candidate permutes the items. It is a symmetry if that maps each option onto an option. The symmetries
 * that are taken are generators, and the group is the list of their products. */
#include "cover/automorphisms.h"

#include "cover/cover.h"
#include "cover/refinement.h"
#include "runtime/heap.h"
#include "runtime/table.h"

#include <string.h>

enum {
  NO_OPTION = -1,
  MOST_GENERATORS = 10, /* each at least doubles the order */
  MOST_IMAGES = 1 << 22,
  BYTES_AN_IMAGE = 32, /* at the worst, and with room left for the search */
  WORK_AN_IMAGE = 2,
  WORK_AN_ENTRY = 5,
};

/* The values of a member's record: it is an earlier member, and then a generator. */
enum { EARLIER, GENERATOR, VALUE_WORDS };

typedef struct {
  int32_t *items, *options; /* their images */
} generating_member;

typedef struct {
  tb_automorphisms group;
  int32_t item_count, option_count, most_order;
  generating_member generators[MOST_GENERATORS];
  int32_t generator_count;
  tb_index members; /* the key is the images of the items. Only the first `order` count. */
  uint64_t *key;
  tb_index by_hash;    /* numbers the hashes of the options */
  int32_t *first_with; /* by that number: the first option that has it */
  int32_t *next_alike; /* by option */
  int32_t *marks;      /* by item: 0, or 1 more than the colour that it has in the option in hand */
} lister;

static void spend(lister *self, uint64_t work) {
  self->group.work += work;
  tb_checkpoint(self->group.run, work);
}

/* Of the option's image, or without `images` of the option itself. */
static uint64_t hash_option(const tb_matrix *matrix, int32_t option, const int32_t *images) {
  uint64_t hash = (uint64_t)matrix->worths[option];
  TB_FOR_EACH_IN (item, &matrix->options, option) {
    uint64_t image = (uint64_t)(images ? images[*item] : *item);
    hash += tb_mix((uint64_t)(tb_colour_at(matrix, item) + 1) << 32 | image);
  }
  return hash;
}

static void index_options(lister *self) {
  tb_run *run = self->group.run;
  tb_index_reset(run, &self->by_hash, (size_t)self->option_count);
  self->first_with = TB_NEW(run, int32_t, self->option_count);
  self->next_alike = TB_NEW(run, int32_t, self->option_count);
  self->marks = TB_NEW(run, int32_t, self->item_count);
  for (int32_t option = self->option_count - 1; option >= 0; option--) {
    size_t known = self->by_hash.count;
    uint32_t number = tb_index_number(&self->by_hash, hash_option(self->group.matrix, option, NULL));
    self->next_alike[option] = number < known ? self->first_with[number] : NO_OPTION;
    self->first_with[number] = option;
  }
  spend(self, WORK_AN_ENTRY * (uint64_t)tb_lists_total(&self->group.matrix->options));
}

static bool is_image(lister *self, const int32_t *images, int32_t option, int32_t image) {
  const tb_matrix *matrix = self->group.matrix;
  bool is_same = tb_list_length(&matrix->options, option) == tb_list_length(&matrix->options, image) &&
                 matrix->worths[option] == matrix->worths[image];
  TB_FOR_EACH_IN (item, &matrix->options, image)
    self->marks[*item] = 1 + tb_colour_at(matrix, item);
  TB_FOR_EACH_IN (item, &matrix->options, option)
    is_same &= self->marks[images[*item]] == 1 + tb_colour_at(matrix, item);
  TB_FOR_EACH_IN (item, &matrix->options, image)
    self->marks[*item] = 0;
  return is_same;
}

/* Options that are alike keep their order, so that the items' images alone fix a product of symmetries. */
static bool map_options(lister *self, const int32_t *images, int32_t *option_images) {
  const tb_matrix *matrix = self->group.matrix;
  if (!self->first_with)
    index_options(self);
  spend(self, 2 * (uint64_t)WORK_AN_ENTRY * (uint64_t)tb_lists_total(&matrix->options));
  tb_index by_hash = self->by_hash;
  by_hash.key_words = 1; /* as it is, but now the compiler knows */
  for (size_t number = 0; number < by_hash.count; number++) {
    int32_t option = self->first_with[number];
    uint64_t hash = hash_option(matrix, option, images);
    uint32_t image_number = *tb_index_probe(&by_hash, &hash);
    if (image_number == TB_NO_NUMBER)
      return false;
    int32_t image = self->first_with[image_number];
    while (option != NO_OPTION && image != NO_OPTION && is_image(self, images, option, image)) {
      option_images[option] = image;
      option = self->next_alike[option];
      image = self->next_alike[image];
    }
    if (option != NO_OPTION || image != NO_OPTION)
      return false;
  }
  return true;
}

static bool keeps_ranges(const lister *self, const int32_t *images) {
  const tb_item *ranges = self->group.matrix->ranges;
  for (int32_t item = 0; item < self->item_count; item++)
    if (ranges[item].least != ranges[images[item]].least || ranges[item].most != ranges[images[item]].most)
      return false;
  return true;
}

/* Lists `key`, unless it is a member already. */
static void add_member(lister *self, size_t earlier, int32_t then) {
  tb_index_reserve(self->group.run, &self->members, 1);
  uint64_t *values = tb_index_record(&self->members, self->members.count) + self->item_count;
  values[EARLIER] = earlier;
  values[GENERATOR] = (uint64_t)then;
  tb_index_add(&self->members, self->key);
  spend(self, 2 * (uint64_t)WORK_AN_IMAGE * (uint64_t)self->item_count);
}

/* Lists the products that the last generator adds. False if they are too many. */
static bool close_group(lister *self) {
  for (size_t member = 0; member < self->members.count; member++) {
    bool is_old = member < (size_t)self->group.order;
    for (int32_t then = is_old ? self->generator_count - 1 : 0; then < self->generator_count; then++) {
      const uint64_t *images = tb_index_record(&self->members, member);
      for (int32_t item = 0; item < self->item_count; item++)
        self->key[item] = (uint64_t)self->generators[then].items[images[item]];
      add_member(self, member, then);
    }
    if (self->members.count > (size_t)self->most_order)
      return false;
  }
  self->group.order = (int32_t)self->members.count;
  return true;
}

static tb_judgement judge(const int32_t *images, void *context) {
  lister *self = context;
  tb_run *run = self->group.run;
  for (int32_t item = 0; item < self->item_count; item++)
    self->key[item] = (uint64_t)images[item];
  if (tb_index_find(&self->members, self->key))
    return TB_SYMMETRY_TAKEN;
  int32_t *options = TB_NEW(run, int32_t, self->option_count);
  if (!keeps_ranges(self, images) || !map_options(self, images, options)) {
    tb_free(run, options);
    return TB_NO_SYMMETRY;
  }
  int32_t *items = TB_NEW(run, int32_t, self->item_count);
  memcpy(items, images, (size_t)self->item_count * sizeof *images);
  self->generators[self->generator_count++] = (generating_member){items, options};
  bool may_grow = close_group(self) && 2 * self->group.order <= self->most_order;
  return may_grow ? TB_SYMMETRY_TAKEN : TB_ENOUGH_SYMMETRIES;
}

/* The matrix has the cells first, then the limited kinds, and then the side items, which stay put. */
static void take_known_symmetries(lister *self, const tb_group *known) {
  const tb_cover *cover = known->cover;
  int32_t *ranks = tb_rank_cells(cover), *images = TB_NEW(cover->run, int32_t, self->item_count);
  int32_t *kind_items = TB_NEW(cover->run, int32_t, cover->kind_count);
  for (int32_t kind = 0, item = cover->cell_count; kind < cover->kind_count; kind++)
    if (cover->kinds[kind].copies > 0)
      kind_items[kind] = item++;
  for (int32_t item = 0; item < self->item_count; item++)
    images[item] = item;
  for (int32_t symmetry = 1; symmetry < known->order; symmetry++) {
    for (int32_t cell = 0; cell < cover->end; cell++)
      if (cover->is_cell[cell])
        images[ranks[cell]] = ranks[tb_image_of_cell(known, symmetry, cell)];
    for (int32_t kind = 0; kind < cover->kind_count; kind++)
      if (cover->kinds[kind].copies > 0)
        images[kind_items[kind]] = kind_items[tb_image_of_kind(known, symmetry, kind)];
    spend(self, 4 * (uint64_t)WORK_AN_ENTRY * (uint64_t)self->item_count);
    if (judge(images, self) == TB_ENOUGH_SYMMETRIES)
      break;
  }
  TB_FREE_ALL(cover->run, ranks, images, kind_items);
}

static void find_members(lister *self, const tb_cover *cover, uint64_t budget) {
  self->key = TB_NEW(cover->run, uint64_t, self->item_count);
  for (int32_t item = 0; item < self->item_count; item++)
    self->key[item] = (uint64_t)item;
  add_member(self, 0, 0);
  tb_group known = tb_group_new(cover, 0);
  if (known.order > 1)
    take_known_symmetries(self, &known);
  else
    tb_search_symmetries(cover->run, self->group.matrix, budget, &self->group.work, judge, self);
  tb_group_free(&known);
}

static void multiply(const int32_t *first, const int32_t *then, int32_t count, int32_t *product) {
  for (int32_t i = 0; i < count; i++)
    product[i] = then[first[i]];
}

static void write_images(lister *self) {
  tb_automorphisms *group = &self->group;
  size_t items = (size_t)self->item_count, options = (size_t)self->option_count;
  group->items = TB_NEW(group->run, int32_t, (size_t)group->order * items);
  group->options = TB_NEW(group->run, int32_t, (size_t)group->order * options);
  for (int32_t item = 0; item < self->item_count; item++)
    group->items[item] = item;
  for (int32_t option = 0; option < self->option_count; option++)
    group->options[option] = option;
  for (size_t member = 1; member < (size_t)group->order; member++) {
    const uint64_t *values = tb_index_record(&self->members, member) + items;
    int32_t earlier = (int32_t)values[EARLIER];
    const generating_member *then = &self->generators[values[GENERATOR]];
    multiply(tb_item_images(group, earlier), then->items, self->item_count, group->items + member * items);
    multiply(tb_option_images(group, earlier), then->options, self->option_count,
             group->options + member * options);
    spend(self, WORK_AN_IMAGE * (items + options));
  }
}

/* So that the list fits in memory, and to write it is within the budget. */
static int32_t most_order(tb_run *run, const tb_matrix *matrix, uint64_t budget) {
  uint64_t row = (uint64_t)matrix->over.count + (uint64_t)matrix->options.count;
  uint64_t most_images = TB_MIN(MOST_IMAGES, budget / WORK_AN_IMAGE);
  uint64_t order = row == 0 ? 1 : TB_MIN(TB_MOST_AUTOMORPHISMS, most_images / row);
  while (order > 1 && !tb_would_fit(run, BYTES_AN_IMAGE * order * row))
    order /= 2;
  return (int32_t)order;
}

tb_automorphisms tb_automorphisms_new(const tb_cover *cover, const tb_matrix *matrix, uint64_t budget) {
  tb_run *run = cover->run;
  lister self = {.group = {.run = run, .matrix = matrix, .order = 1},
                 .item_count = matrix->over.count,
                 .option_count = matrix->options.count,
                 .most_order = most_order(run, matrix, budget),
                 .members = {.key_words = matrix->over.count, .value_words = VALUE_WORDS},
                 .by_hash = {.key_words = 1}};
  if (self.most_order > 1 && self.option_count > 0)
    find_members(&self, cover, budget);
  write_images(&self);
  for (int32_t i = 0; i < self.generator_count; i++)
    TB_FREE_ALL(run, self.generators[i].items, self.generators[i].options);
  TB_FREE_ALL(run, self.key, self.first_with, self.next_alike, self.marks);
  tb_index_free(run, &self.members);
  tb_index_free(run, &self.by_hash);
  return self.group;
}

void tb_automorphisms_free(tb_automorphisms *group) {
  TB_FREE_ALL(group->run, group->items, group->options);
}
