/* Builds a class in memory, and gets a witness, a verdict and a proof.
 * cc witness.c $(pkg-config --cflags --libs dimsat) -o witness && ./witness | dimsat-check - */
#include <dimsat.h>

static const uint8_t SINGLETONS[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static const char *const POINTS[] = {"a", "b", "c"};

static DimsatStatus show_centre(DimsatAnalysis *analysis, const DimsatClass *cls) {
  DimsatWitness *witness;
  DimsatStatus status = dimsat_witness(analysis, "sph", &witness);
  if (status) return status;
  for (size_t i = 0; i < witness->sample.count; i++) {
    DimsatExample example = witness->sample.at[i];
    fprintf(stderr, "%s=%d\n", dimsat_point_name(cls, example.point), example.label);
  }
  dimsat_witness_free(witness);
  return DIMSAT_OK;
}

int main(void) {
  DimsatMatrix matrix = {
      .points = 3, .rows = 3, .targets = 3, .labels = SINGLETONS, .point_names = POINTS};
  DimsatGoal at_least_three = {.floor = 2, .ceiling = 3};
  DimsatRun *run = dimsat_run_new(NULL);
  DimsatClass *cls = NULL;
  DimsatAnalysis *analysis = NULL;
  DimsatBounds sph;
  DimsatVerdict verdict;
  bool failed = dimsat_class_build(run, &matrix, &cls) ||
                dimsat_analysis_new(run, cls, &analysis) ||
                dimsat_narrow(analysis, "sph", at_least_three, &sph) ||
                show_centre(analysis, cls) || dimsat_decide(analysis, "sph > vc", &verdict) ||
                dimsat_prove(analysis, "sph", at_least_three, stdout);
  if (failed)
    fprintf(stderr, "%s\n", dimsat_message(run));
  else
    fprintf(stderr, "sph > vc is %s\n", verdict == DIMSAT_VERDICT_TRUE ? "true" : "false");
  dimsat_analysis_free(analysis);
  dimsat_class_free(cls);
  dimsat_run_free(run);
  return failed;
}
