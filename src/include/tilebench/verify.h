/* Checking an answer by solving again, by a route that shares as little as it can with the first. */
#ifndef TILEBENCH_VERIFY_H
#define TILEBENCH_VERIFY_H

#include "solve.h"

typedef enum tb_verdict {
  TB_VERIFIED,
  TB_CONTRADICTED, /* the other route gave another answer, or a bound that the answer breaks */
  TB_NOT_VERIFIED, /* no other route finished within the limits */
} tb_verdict;

typedef struct tb_verification {
  tb_verdict verdict;
  char route[200]; /* in words: the one that decided, or else the last that was tried, and what stopped it */
  char *lower, *upper; /* as that route gave them, or NULL */
} tb_verification;

/* `result` is what `request` gave, and is solved. Other strategies first get a short try each, and one route
 * then gets the request's limits anew. Returns NULL on failure. */
TB_API tb_verification *tb_verify(const tb_instance *instance, const tb_request *request,
                                  const tb_result *result, tb_error *error);
TB_API void tb_verification_free(tb_verification *verification);

#endif
