/* cc sphere.c $(pkg-config --cflags --libs dimsat) -o sphere && ./sphere warmuth.yaml */
#include <dimsat.h>

int main(int argc, char **argv) {
  DimsatRun *run = dimsat_run_new(&(DimsatSettings){.seconds = 60});
  DimsatDescription *description = NULL;
  DimsatClass *cls = NULL;
  DimsatAnalysis *analysis = NULL;
  DimsatBounds sph;
  if (!run) return 1;
  bool failed = dimsat_read(run, argc > 1 ? argv[1] : "-", &description) ||
                dimsat_list(description, &cls) || dimsat_analysis_new(run, cls, &analysis) ||
                dimsat_measure(analysis, "sph", &sph);
  if (failed) fprintf(stderr, "%s\n", dimsat_message(run));
  if (!failed) printf("sph = %lld\n", (long long)sph.lower.numerator);
  dimsat_analysis_free(analysis);
  dimsat_class_free(cls);
  dimsat_description_free(description);
  dimsat_run_free(run);
  return failed;
}
