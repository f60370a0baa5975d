/* The words and numberings by which tables are recognised. */
#include "input/text/table.h"

Status table_setting_parse(Run *run, const char *key, const char *text, TableSetting *out) {
  TextCell value = {.text = text};
  if (cell_is_one_of(value, (const char *const[]){"yes", "true", NULL}))
    *out = TABLE_YES;
  else if (cell_is_one_of(value, (const char *const[]){"no", "false", NULL}))
    *out = TABLE_NO;
  else
    return run_fail(run, DIMSAT_INVALID, "%s must be yes or no, not \"%s\"", key,
                    excerpt(text).text);
  return DIMSAT_OK;
}

bool heading_announces_names(TextCell heading) {
  /* The last is what pandas calls an index that it has read back as a column. */
  static const char *const HEADINGS[] = {
      "", "concept", "name", "id", "index", "row", "hypothesis", "no.", "#", "unnamed: 0", NULL};
  return cell_is_one_of(heading, HEADINGS);
}

void numbering_see(Numbering *numbering, TextCell cell) {
  uint64_t number;
  if (numbering->broken || !cell_to_number(cell, &number)) {
    numbering->broken = true;
    return;
  }
  if (!numbering->seen) numbering->start = number;
  numbering->broken = numbering->start > 1 || number != numbering->start + numbering->seen;
  numbering->seen++;
}

bool cells_count_up(const TextCells *cells, size_t first) {
  Numbering numbering = {0};
  for (size_t i = first; i < cells->count; i++) numbering_see(&numbering, cells->at[i]);
  return numbering.seen && !numbering.broken;
}
