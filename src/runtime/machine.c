#include "runtime/cgroups.h"

#include <internal/machine.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static double number_in(const char *variable) {
  const char *value = getenv(variable);
  return value ? (double)strtoll(value, NULL, 10) : 0;
}

/* The most CPUs that the job may use on any node, from a list such as "4(x2),2"; or infinity. */
static double usable_cpus_of_job(void) {
  const char *list = getenv("SLURM_JOB_CPUS_PER_NODE");
  double most = 0;
  for (const char *at = list; at; at = strchr(at, ',')) {
    at += *at == ',';
    most = fmax(most, (double)strtoll(at, NULL, 10));
  }
  return most > 0 ? most : INFINITY;
}

/* Not every cluster enforces this with a cgroup: some kill the job that they see go over. */
static double granted_by_slurm(void) {
  double cpus = number_in("SLURM_CPUS_ON_NODE"); /* unset in salloc's shell on a login node */
  /* A step's count takes in the hyper-threads that are to stay idle, for which Slurm grants no memory. */
  cpus = fmin(cpus, usable_cpus_of_job());
  double mebibytes = fmax(number_in("SLURM_MEM_PER_NODE"), cpus * number_in("SLURM_MEM_PER_CPU"));
  return cpus > 0 && mebibytes > 0 ? mebibytes * (1 << 20) : INFINITY;
}

static double limit_of(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

static uint64_t memory_bytes;

static void look_up_memory(void) {
  double ram = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  double granted = fmin(tb_cgroup_memory_bytes(""), granted_by_slurm());
  memory_bytes = (uint64_t)fmin(fmin(ram, granted), fmin(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)));
}

uint64_t tb_machine_memory(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, look_up_memory);
  return memory_bytes;
}

double tb_machine_cpu_quota(void) {
  return tb_cgroup_cpus("");
}
