/* What the machine lets this process use. */
#ifndef TILEBENCH_MACHINE_H
#define TILEBENCH_MACHINE_H

#include "base.h"

/* In bytes, the least of: the RAM, the limits of our cgroup and of its ancestors, `ulimit -v` and `-d`, and
 * what Slurm granted on this node. It is looked up once in a process. A run without a memory limit may take
 * three quarters. */
TB_API uint64_t tb_machine_memory(void);

#endif
