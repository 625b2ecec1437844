/* A list of strings. */
#ifndef BENCH_UTIL_WORD_LIST_H
#define BENCH_UTIL_WORD_LIST_H

#include <stddef.h>

typedef struct {
  char **items;
  size_t count;
} word_list;

/* For a list that owns its words, as those of a command line do not. */
void word_list_free(word_list *list);

/* The index of a word among words that end in NULL, or -1. */
int word_index(const char *const *words, const char *word);

#endif
