#include "engines/pack/arena.h"

enum { ALIGNMENT = 32, SHARED_BLOCK = 8192 };

void *tb_pack_try_block(pack_arena *arena, size_t bytes) {
  void **block = tb_try_alloc(arena->board->run, ALIGNMENT + bytes, 1);
  if (!block)
    return NULL;
  *block = (void *)arena->newest;
  arena->newest = block;
  return (char *)block + ALIGNMENT;
}

static char *new_block(pack_arena *arena, size_t bytes) {
  char *block = tb_pack_try_block(arena, bytes);
  if (!block)
    tb_pack_stop(arena->board, TB_MEMORY_LIMIT);
  return block;
}

void *tb_pack_take(pack_arena *arena, size_t count, size_t size) {
  size_t bytes = (TB_MAX(count * size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (bytes > arena->left) {
    if (bytes > SHARED_BLOCK / 4)
      return new_block(arena, bytes);
    arena->next = new_block(arena, SHARED_BLOCK);
    arena->left = SHARED_BLOCK;
  }
  arena->left -= bytes;
  arena->next += bytes;
  return arena->next - bytes;
}

void tb_pack_release(pack_arena *arena) {
  while (arena->newest) {
    void **older = *arena->newest;
    tb_free(arena->board->run, (void *)arena->newest);
    arena->newest = older;
  }
  arena->left = 0;
}

tb_lists tb_pack_lists(pack_arena *arena, int32_t lists, int32_t items) {
  tb_lists made = {.starts = PACK_TAKE(arena, int32_t, lists + 2)};
  made.items = PACK_TAKE(arena, int32_t, items);
  return made;
}

tb_lists tb_pack_invert(pack_arena *arena, const tb_lists *lists, int32_t range) {
  tb_lists inverse = tb_pack_lists(arena, range, tb_lists_total(lists));
  tb_lists_invert(arena->board->run, lists, range, &inverse);
  if (tb_stopped(arena->board->run))
    tb_pack_stop(arena->board, TB_TIMEOUT);
  uint64_t work = (uint64_t)tb_lists_total(lists);
  for (int32_t i = 0; i < lists->count; i += PACK_LISTS_A_CHARGE)
    work += (uint64_t)(tb_list_length(lists, i) + 1) * PACK_LISTS_A_CHARGE * WORK_SCATTER_ITEM;
  tb_pack_spend(arena->board, work);
  return inverse;
}
