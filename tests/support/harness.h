/* What every unit test starts from. Tests run from the project's root. */
#ifndef DIMSAT_TESTS_HARNESS_H
#define DIMSAT_TESTS_HARNESS_H

#include "base/random.h"
#include "class/class.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* TEST(name) hands the test a fresh arena, with a run of its own, as `*state`. */
int harness_setup(void **state);
int harness_teardown(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, harness_setup, harness_teardown)
#define assert_ok(call) assert_int_equal(call, DIMSAT_OK)

/* The classes below live as long as the arena. */

/* Rows joined by commas. `others` are the further hypotheses: rows, "all", or "-" for none. */
Class *class_from_text(Arena *arena, const char *targets, const char *others);
/* At most these many rows, in which a 1 has the chance `density`. */
Class *class_random(Arena *arena, Random *random, size_t points, size_t targets, size_t others,
                    double density);
/* The same, closed under one or two random symmetries of small order. */
Class *class_random_symmetric(Arena *arena, Random *random, size_t points, size_t targets,
                              size_t others, double density);
/* The same class with its points shuffled and some labels flipped. */
Class *class_disguised(Arena *arena, Random *random, const Class *cls);

typedef void CaseVisitor(Arena *arena, const Class *cls, const char *measure, const char *expected);
/* Calls `visit` with each pair of whichever table of tests/data has a column of this name, and with
 * the value there. */
void for_all_small_cases(Arena *arena, const char *measure, CaseVisitor *visit);
/* The same, but for a compression size, which takes a hundred times as long, with a few of them. */
void for_each_small_case(Arena *arena, const char *measure, CaseVisitor *visit);
/* As the tables write it. */
const char *value_as_text(Arena *arena, DimsatValue value);

#endif
