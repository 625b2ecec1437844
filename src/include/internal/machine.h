/* What the machine lets this process use, besides memory. */
#ifndef TB_INTERNAL_MACHINE_H
#define TB_INTERNAL_MACHINE_H

#include <tilebench/machine.h>

/* How many CPUs' worth of time our cgroup and its ancestors allow, such as 2.5, or infinity. */
double tb_machine_cpu_quota(void);

#endif
