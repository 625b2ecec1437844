/* The lengths 1, 1, 2, 1, 1, 2, 4, 1, ... of Luby, Sinclair and Zuckerman (1993). */
#ifndef TB_RUNTIME_LUBY_H
#define TB_RUNTIME_LUBY_H

#include <stdbool.h>
#include <stdint.h>

/* Each climb doubles the length, from 1 up to the lowest bit of `climbs`. Both start as 1. */
typedef struct tb_luby {
  uint64_t climbs, length;
} tb_luby;

static inline uint64_t tb_next_luby(tb_luby *luby) {
  bool is_at_top = luby->length == (luby->climbs & -luby->climbs);
  luby->climbs += is_at_top;
  luby->length = is_at_top ? 1 : 2 * luby->length;
  return luby->length;
}

#endif
