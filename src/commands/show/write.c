/* A listed class as a matrix file or a class file, which reads back as the same class. */
#include "base/pace.h"
#include "class/class.h"

/* Every string is quoted, or some reader would take 0110 for a number. Names have no control
 * characters, but may have a byte-order mark, which YAML cannot hold as it is. */
static void write_string(const char *text, FILE *stream) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  fputc('"', stream);
  for (; *text; text++) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
      fputs("\\ufeff", stream);
      text += strlen(BYTE_ORDER_MARK) - 1;
      continue;
    }
    if (*text == '"' || *text == '\\') fputc('\\', stream);
    fputc(*text, stream);
  }
  fputc('"', stream);
}

static void write_row(const Class *cls, size_t index, FILE *stream) {
  for (size_t first = 0; first < cls->points; first += WORD_BITS) {
    char text[WORD_BITS];
    Word word = rows_at(&cls->hypotheses, index)[first / WORD_BITS];
    size_t length = MIN(cls->points - first, WORD_BITS);
    for (size_t x = 0; x < length; x++) text[x] = bit_get(&word, x) ? '1' : '0';
    fwrite(text, 1, length, stream);
  }
}

static void write_item(const Class *cls, size_t index, bool sized, FILE *stream) {
  const char *name = dimsat_concept_name(cls, index);
  bool is_mapping = name || sized;
  fputs(is_mapping ? "  - {" : "  - ", stream);
  if (name) {
    fputs("name: ", stream);
    write_string(name, stream);
    fputs(", ", stream);
  }
  fputs(is_mapping ? "row: \"" : "\"", stream);
  write_row(cls, index, stream);
  fputc('"', stream);
  if (sized) fprintf(stream, ", size: %lu", (unsigned long)cls->sizes[index]);
  if (is_mapping) fputc('}', stream);
}

typedef enum { BARE_ROW, ITEM, SIZED_ITEM } RowStyle;

/* A failed stream ends the writing too, so that a closed pipe wastes no time. */
static Status write_lines(Run *run, const Class *cls, size_t from, size_t to, RowStyle style,
                          FILE *stream) {
  for (size_t i = from; i < to && !ferror(stream); i++) {
    TRY(pace_step(run, i, cls->points));
    if (style == BARE_ROW)
      write_row(cls, i, stream);
    else
      write_item(cls, i, style == SIZED_ITEM, stream);
    fputc('\n', stream);
  }
  return DIMSAT_OK;
}

static void write_heading(const Class *cls, FILE *stream) {
  if (cls->name) {
    fputs("name: ", stream);
    write_string(cls->name, stream);
    fputc('\n', stream);
  }
  if (!cls->point_names) return;
  for (size_t x = 0; x < cls->points; x++) {
    fputs(x ? ", " : "domain: [", stream);
    write_string(cls->point_names[x], stream);
  }
  fputs("]\n", stream);
}

/* Whether the bounds m and M alone tell the targets from the other hypotheses. */
static bool bounds_separate(const Class *cls) {
  if (!cls->sizes || cls->m == UNSET || cls->M == UNSET || cls->all_hypotheses) return false;
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    bool is_target = i < cls->targets.count;
    bool is_within_m = cls->sizes[i] <= cls->m;
    if (is_target != is_within_m || cls->sizes[i] > cls->M) return false;
  }
  return true;
}

static Status write_yaml(Run *run, const Class *cls, FILE *stream) {
  size_t targets = cls->targets.count;
  size_t hypotheses = cls->hypotheses.count;
  write_heading(cls, stream);
  if (hypotheses > targets && bounds_separate(cls)) {
    fprintf(stream, "m: %ld\nM: %ld\nconcepts:\n", cls->m, cls->M);
    return write_lines(run, cls, 0, hypotheses, SIZED_ITEM, stream);
  }
  fputs("concepts:\n", stream);
  TRY(write_lines(run, cls, 0, targets, cls->sizes ? SIZED_ITEM : ITEM, stream));
  if (cls->all_hypotheses) fputs("hypotheses: \"all\"\n", stream);
  if (hypotheses > targets) fputs("hypotheses:\n", stream);
  return write_lines(run, cls, targets, hypotheses, ITEM, stream);
}

Status dimsat_class_write(Run *run, const Class *cls, DimsatClassFormat format, FILE *stream) {
  REQUIRE(run, cls && stream && (unsigned)format <= DIMSAT_YAML);
  if (format == DIMSAT_YAML) return write_yaml(run, cls, stream);
  if (format == DIMSAT_HYPOTHESES && cls->all_hypotheses)
    return run_fail(run, DIMSAT_INVALID, "the hypotheses are \"all\", which is never listed");
  if (format == DIMSAT_HYPOTHESES)
    return write_lines(run, cls, 0, cls->hypotheses.count, BARE_ROW, stream);
  if (!class_h_is_c(cls)) run_note(run, "rows are the targets alone; YAML has the hypotheses too");
  return write_lines(run, cls, 0, cls->targets.count, BARE_ROW, stream);
}
