/* Lines are broken between items, and go on with an indent. */
#include "cli/lists.h"

#include <string.h>

enum { SCREEN_WIDTH = 79 };

void line_add(WrappedLine *line, const char *item) {
  if (line->column + strlen(item) > SCREEN_WIDTH) {
    fputs("\n  ", line->stream);
    line->column = 2;
    item += strspn(item, " ");
  }
  fputs(item, line->stream);
  line->column += strlen(item);
}

void print_measure_list(const char *title, bool (*has)(const DimsatMeasureProperties *measure),
                        FILE *stream) {
  WrappedLine line = {.stream = stream};
  line_add(&line, title);
  line_add(&line, ":");
  DimsatMeasureProperties measure;
  for (size_t i = 0; dimsat_measure_properties(i, &measure); i++) {
    char item[SCREEN_WIDTH];
    snprintf(item, sizeof item, " %s", measure.name);
    if (has(&measure)) line_add(&line, item);
  }
  fputc('\n', stream);
}

static bool is_first_of_group(size_t index, const char *group) {
  DimsatMeasureProperties earlier;
  for (size_t i = 0; i < index && dimsat_measure_properties(i, &earlier); i++)
    if (strcmp(earlier.group, group) == 0) return false;
  return true;
}

const char *measure_group_name(size_t index) {
  size_t seen = 0;
  DimsatMeasureProperties measure;
  for (size_t i = 0; dimsat_measure_properties(i, &measure); i++) {
    if (!is_first_of_group(i, measure.group)) continue;
    if (seen == index) return measure.group;
    seen++;
  }
  return NULL;
}
