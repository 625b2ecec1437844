/* Owning an exact cover, and writing it as DLX text. */
#include "model/exact_cover.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *copy_array(const void *array, int32_t count, size_t size) {
  void *copy = malloc((size_t)count * size + 1);
  return copy && count > 0 ? memcpy(copy, array, (size_t)count * size) : copy;
}

static void free_names(char **names, int32_t count) {
  for (int32_t i = 0; names && i < count; i++)
    free(names[i]);
  free(names);
}

static char **copy_names(char *const *names, int32_t count) {
  char **copy = calloc((size_t)count + 1, sizeof *copy);
  for (int32_t i = 0; copy && i < count; i++) {
    copy[i] = strdup(names[i]);
    if (!copy[i]) {
      free_names(copy, i);
      return NULL;
    }
  }
  return copy;
}

tb_exact_cover *tb_exact_cover_copy(const tb_exact_cover *cover) {
  tb_exact_cover *copy = copy_array(cover, 1, sizeof *cover);
  if (!copy)
    return NULL;
  copy->items = copy_array(cover->items, cover->item_count, sizeof *cover->items);
  copy->item_names = copy_names(cover->item_names, cover->item_count);
  copy->colour_names = copy_names(cover->colour_names, cover->colour_count);
  copy->first_use = copy_array(cover->first_use, cover->option_count + 1, sizeof *cover->first_use);
  copy->uses = copy_array(cover->uses, cover->first_use[cover->option_count], sizeof *cover->uses);
  if (cover->worths)
    copy->worths = copy_array(cover->worths, cover->option_count, sizeof *cover->worths);
  if (copy->items && copy->item_names && copy->colour_names && copy->first_use && copy->uses &&
      (copy->worths || !cover->worths))
    return copy;
  tb_exact_cover_free(copy);
  return NULL;
}

void tb_exact_cover_free(tb_exact_cover *cover) {
  if (!cover)
    return;
  free(cover->items);
  free_names(cover->item_names, cover->item_count);
  free_names(cover->colour_names, cover->colour_count);
  free(cover->first_use);
  free(cover->uses);
  free(cover->worths);
  free(cover);
}

bool tb_has_primary_item(const tb_exact_cover *cover, int32_t option) {
  for (int32_t i = cover->first_use[option]; i < cover->first_use[option + 1]; i++)
    if (cover->uses[i].item < cover->primary_count)
      return true;
  return false;
}

static void write_items(const tb_exact_cover *cover, FILE *out) {
  if (cover->item_names[0][0] == '{') /* or a reader might take the file for rich text */
    fputc(' ', out);
  for (int32_t i = 0; i < cover->item_count; i++) {
    tb_item item = cover->items[i];
    if (i > 0)
      fputs(i == cover->primary_count ? " | " : " ", out);
    if (i < cover->primary_count && item.least < item.most)
      fprintf(out, "%d:%d|", item.least, item.most);
    else if (item.most > 1)
      fprintf(out, "%d|", item.most);
    fputs(cover->item_names[i], out);
  }
  fputc('\n', out);
}

static void write_option(const tb_exact_cover *cover, int32_t option, FILE *out) {
  for (int32_t i = cover->first_use[option], end = cover->first_use[option + 1]; i < end; i++) {
    tb_use use = cover->uses[i];
    fputs(cover->item_names[use.item], out);
    if (use.colour)
      fprintf(out, ":%s", cover->colour_names[use.colour - 1]);
    fputc(i + 1 < end ? ' ' : '\n', out);
  }
}

char *tb_dlx_write(const tb_exact_cover *cover, size_t *length) {
  char *text = NULL;
  FILE *out = open_memstream(&text, length);
  if (!out)
    return NULL;
  write_items(cover, out);
  for (int32_t option = 0; option < cover->option_count; option++)
    write_option(cover, option, out);
  bool is_whole = !ferror(out);
  if (fclose(out) == 0 && is_whole)
    return text;
  free(text);
  return NULL;
}
