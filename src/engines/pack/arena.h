/* Zeroed memory that is given back all at once. */
#ifndef TB_ENGINES_PACK_ARENA_H
#define TB_ENGINES_PACK_ARENA_H

#include "cover/lists.h"
#include "engines/pack/board.h"

/* Starts with its board alone set. */
typedef struct pack_arena {
  pack_board *board;
  void **newest; /* each block starts with a pointer to the one before */
  char *next;
  size_t left;
} pack_arena;

void *tb_pack_take(pack_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* A block of its own, or NULL at the memory limit. Any thread may call it. */
void *tb_pack_try_block(pack_arena *arena, size_t bytes);
void tb_pack_release(pack_arena *arena);

#define PACK_TAKE(arena, type, count) ((type *)tb_pack_take(arena, (size_t)(count), sizeof(type)))

/* As tb_lists_new and tb_lists_invert, but in an arena. */
tb_lists tb_pack_lists(pack_arena *arena, int32_t lists, int32_t items);
tb_lists tb_pack_invert(pack_arena *arena, const tb_lists *lists, int32_t range);

#endif
