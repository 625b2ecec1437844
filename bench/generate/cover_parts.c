#include "generate/cover_parts.h"

#include "util/memory.h"

tb_exact_cover *new_cover(int32_t items, int32_t options, int32_t uses) {
  tb_exact_cover *cover = NEW(tb_exact_cover, 1);
  cover->items = NEW(tb_item, items);
  cover->item_names = NEW(char *, items);
  cover->first_use = NEW(int32_t, options + 1);
  cover->uses = NEW(tb_use, uses);
  return cover;
}

static void add_item(tb_exact_cover *cover, char letter, int32_t number, int32_t least) {
  cover->items[cover->item_count] = (tb_item){least, 1};
  cover->item_names[cover->item_count++] = format_string("%c%d", letter, number);
}

void cover_add_primary(tb_exact_cover *cover, char letter, int32_t number) {
  add_item(cover, letter, number, 1);
  cover->primary_count++;
}

void cover_add_secondary(tb_exact_cover *cover, char letter, int32_t number) {
  add_item(cover, letter, number, 0);
}

void cover_add_option(tb_exact_cover *cover, const int32_t *items, int32_t count) {
  int32_t first = cover->first_use[cover->option_count];
  for (int32_t i = 0; i < count; i++)
    cover->uses[first + i].item = items[i];
  cover->first_use[++cover->option_count] = first + count;
}
