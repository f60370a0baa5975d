#include "prove/prove.h"

static const char *const COVERED[] = {"cdim", "sdim",   "sph", "sing", "vc",
                                      "td",   "td_min", "rtd", "nctd"};

bool proof_covers(const Measure *measure) {
  for (size_t i = 0; i < LENGTH(COVERED); i++)
    if (!strcmp(measure->name, COVERED[i])) return true;
  return false;
}

Status proof_require(Run *run, const Measure *measure) {
  if (proof_covers(measure)) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID,
                  "there are no proofs for %s; --proof covers cdim, sdim, sph, sing, vc, td, "
                  "td_min, rtd and nctd",
                  measure->name);
}

Status proof_write(Analysis *analysis, const Statement *statements, size_t count,
                   const char *path) {
  (void)statements, (void)count;
  return run_fail(analysis->run, DIMSAT_INVALID, "%s: this build cannot write proofs", path);
}
