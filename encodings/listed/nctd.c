/* Of each two targets, one gets a point where they differ. That is just the absence of a clash,
 * because d fails to fit the sample of c exactly when it holds such a point. With K targets on n
 * points, it takes K(K - 1)/2 clauses of at most 2n literals. */
#include "encodings/listed/nctd.h"

#include "encodings/listed/teacher.h"

static void forbid_clashes(TeacherTable *table) {
  for (size_t c = 0; c < table->targets->count; c++)
    for (size_t d = 0; d < c && !table->cnf->status; d++) {
      teacher_add_refuters(table, c, d);
      teacher_add_refuters(table, d, c);
      cnf_end(table->cnf);
    }
}

Status encode_nctd(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  return encode_teacher(cnf, cls, symmetry, (TeacherRule){.write = forbid_clashes}, out);
}

Status encode_pnctd(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TeacherRule rule = {.only_positive = true, .write = forbid_clashes};
  return encode_teacher(cnf, cls, symmetry, rule, out);
}
