/* A suite as Slurm jobs: an array over the shards that have work left, and a merge that waits for it. */
#ifndef BENCH_CLUSTER_BATCH_H
#define BENCH_CLUSTER_BATCH_H

#include "cluster/sbatch_options.h"
#include "util/fault.h"
#include "util/text.h"
#include "util/word_list.h"

/* Within the results folder: scripts, logs, and the files below. */
#define BATCH_JOBS "jobs"
#define BATCH_MERGE_LOG "merge.log"
#define BATCH_MERGE_STATUS "merge.status"

typedef struct {
  word_list run_options;       /* for each shard's `tilebench run` */
  uint64_t jobs;               /* of each shard, or 0 for the default */
  const char *config, *folder; /* absolute */
  uint32_t shards;
  const bool *is_due; /* by shard, from 1 */
  uint64_t throttle;  /* the most shards that may run at once, or 0 for any number */
  const sbatch_options *sbatch;
} batch;

/* `jobs` gets all that was submitted, as in slurm.h, even on failure. */
bool batch_submit(const batch *work, text *jobs, fault *why);

#endif
