/* Two things that people write, and that libyaml would refuse: a `?` alone as a value, and a character past
 * U+FFFF as JSON escapes it, in two halves. It is given a copy in which these are masked, byte for byte. */
#ifndef BENCH_FORMATS_YAML_MASK_H
#define BENCH_FORMATS_YAML_MASK_H

#include <stdbool.h>
#include <stddef.h>

/* The copy, for free(), or NULL if there is nothing to mask. */
char *yaml_mask(const char *source);

/* Mends the text of a scalar that was read from `length` bytes of the copy. `source` is the same stretch. */
void yaml_unmask(char *scalar, const char *source, const char *masked, size_t length, bool has_escapes);

#endif
