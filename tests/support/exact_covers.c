#include "support/exact_covers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 14, MOST_PRIMARY = 7, MOST_SECONDARY = 3 };

tb_instance dlx_instance(tb_problem problem, const char *text) {
  tb_instance instance;
  tb_error error;
  if (!tb_dlx_read(problem, text, strlen(text), &instance, NULL, &error))
    fail_msg("%s in:\n%s", error.message, text);
  return instance;
}

static void write_option(uint64_t *seed, int32_t primary, int32_t secondary, bool has_colours, FILE *out) {
  int32_t surely = random_between(seed, 0, 7) ? random_between(seed, 0, primary - 1) : -1;
  for (int32_t i = 0; i < primary; i++)
    if (i == surely || random_between(seed, 0, primary) == 0)
      fprintf(out, "p%d ", i);
  for (int32_t i = 0; i < secondary; i++) {
    static const char *const COLOURS[] = {"", ":A", ":A", ":B", ":long"};
    if (random_between(seed, 0, 2) == 0)
      fprintf(out, "s%d%s ", i, COLOURS[has_colours ? random_between(seed, 0, 4) : 0]);
  }
  fprintf(out, "\n");
}

tb_instance random_exact_cover(uint64_t *seed, tb_problem problem, unsigned side_items) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  int32_t primary = random_between(seed, 1, MOST_PRIMARY);
  int32_t secondary =
      side_items & (WITH_SECONDARY_ITEMS | WITH_COLOURS) ? random_between(seed, 0, MOST_SECONDARY) : 0;
  for (int32_t i = 0; i < primary; i++) {
    int32_t most = random_between(seed, 1, 3);
    if (side_items & WITH_RANGES && random_between(seed, 0, 1))
      fprintf(out, "%d:%d|", random_between(seed, 0, most), most);
    fprintf(out, "p%d ", i);
  }
  fprintf(out, "|");
  for (int32_t i = 0; i < secondary; i++)
    fprintf(out, " s%d", i);
  fprintf(out, "\n");
  for (int32_t left = MOST_OPTIONS - random_between(seed, 0, 1) * random_between(seed, 0, MOST_OPTIONS);
       left > 0; left--)
    write_option(seed, primary, secondary, side_items & WITH_COLOURS, out);
  fclose(out);
  tb_instance instance = dlx_instance(problem, text);
  free(text);
  tb_exact_cover *cover = instance.exact_cover;
  if (problem == TB_PACK && random_between(seed, 0, 1))
    cover->worths = calloc(MOST_OPTIONS, sizeof *cover->worths);
  for (int32_t i = 0; cover->worths && i < cover->option_count; i++)
    cover->worths[i] = random_between(seed, 1, 9);
  return instance;
}

static bool is_solution(const tb_instance *instance, uint32_t subset, const uint32_t *options_of,
                        const uint32_t *rivals) {
  const tb_exact_cover *cover = instance->exact_cover;
  for (int32_t i = 0; i < cover->primary_count; i++) {
    int32_t uses = __builtin_popcount(subset & options_of[i]);
    if (uses > cover->items[i].most || (instance->problem != TB_PACK && uses < cover->items[i].least))
      return false;
  }
  for (int32_t option = 0; option < cover->option_count; option++)
    if (subset >> option & 1 && subset & rivals[option])
      return false;
  return true;
}

static bool clash(const tb_exact_cover *cover, int32_t a, int32_t b) {
  for (const tb_use *x = cover->uses + cover->first_use[a]; x < cover->uses + cover->first_use[a + 1]; x++)
    for (const tb_use *y = cover->uses + cover->first_use[b]; y < cover->uses + cover->first_use[b + 1]; y++)
      if (x->item == y->item && x->item >= cover->primary_count && (!x->colour || x->colour != y->colour))
        return true;
  return false;
}

int64_t try_every_subset(const tb_instance *instance) {
  const tb_exact_cover *cover = instance->exact_cover;
  uint32_t options_of[MOST_PRIMARY + MOST_SECONDARY] = {0}, rivals[MOST_OPTIONS] = {0}, usable = 0;
  for (int32_t a = 0; a < cover->option_count; a++) {
    for (int32_t i = cover->first_use[a]; i < cover->first_use[a + 1]; i++)
      options_of[cover->uses[i].item] |= 1U << a;
    for (int32_t b = 0; b < a; b++)
      rivals[a] |= (uint32_t)clash(cover, a, b) << b;
  }
  for (int32_t i = 0; i < cover->primary_count; i++)
    usable |= options_of[i];
  int64_t solutions = 0, best = 0;
  for (uint32_t subset = 0; subset <= usable; subset++) {
    if (subset & ~usable || !is_solution(instance, subset, options_of, rivals))
      continue;
    int64_t worth = 0;
    for (int32_t option = 0; option < cover->option_count; option++)
      worth += (subset >> option & 1) * (cover->worths ? cover->worths[option] : 1);
    solutions++;
    best = worth > best ? worth : best;
  }
  return instance->problem == TB_PACK ? best : instance->problem == TB_TILE ? solutions > 0 : solutions;
}
