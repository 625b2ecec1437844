/* Registers for a list of additions. It is gone through backwards from its results, so that a sum which
 * nothing needs is dropped, and a register is free again before the addition that fills it. */
#ifndef TB_ENGINES_COUNT_REGISTERS_H
#define TB_ENGINES_COUNT_REGISTERS_H

#include <stdint.h>

enum { TB_NO_REGISTER = 0 };

/* A register is named by its first lane. */
typedef struct tb_register_file {
  uint32_t *of_value; /* or TB_NO_REGISTER */
  uint32_t *spare;    /* has room for one more than the values */
  uint32_t spare_count;
  uint32_t lanes; /* of all the registers so far */
} tb_register_file;

/* Without a branch, since it is a toss-up whether the value has one yet. */
static inline uint32_t tb_register_for(tb_register_file *file, uint32_t value, uint32_t lanes) {
  uint32_t name = file->of_value[value], is_new = name == TB_NO_REGISTER;
  if (__builtin_expect(file->spare_count == 0, 0)) {
    file->spare[file->spare_count++] = file->lanes;
    file->lanes += lanes;
  }
  name |= file->spare[file->spare_count - 1] & -is_new;
  file->spare_count -= is_new;
  file->of_value[value] = name;
  return name;
}

#endif
