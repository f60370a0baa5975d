/* JSON is nearly YAML, so one writer does both. Every string is quoted, or some reader would take
 * 0110 for a number. */
#include "report/class_file.h"

#include <stdlib.h>

typedef struct {
  Run *run; /* NULL: do not poll */
  FILE *stream;
  const Class *cls;
  bool json, started;
} Writer;

/* The code of the character at `text` if YAML or JSON cannot hold it as it is, and otherwise 0. */
static unsigned unprintable(const unsigned char *text) {
  if (text[0] < ' ' || text[0] == 0x7f) return text[0];
  if (text[0] == 0xc2 && text[1] < 0xa0) return text[1];
  if ((text[0] & 0xf0) != 0xe0 || !text[1] || !text[2]) return 0;
  unsigned code = (text[0] & 0xfU) << 12 | (text[1] & 0x3fU) << 6 | (text[2] & 0x3fU);
  return code == 0x2028 || code == 0x2029 || code == 0xfeff || code >= 0xfffe ? code : 0;
}

static void write_string(const char *text, FILE *stream) {
  fputc('"', stream);
  for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
    unsigned code = unprintable(c);
    if (code) {
      fprintf(stream, "\\u%04x", code);
      c += (code >= 0x80) + (code >= 0x800);
      continue;
    }
    if (*c == '"' || *c == '\\') fputc('\\', stream);
    fputc(*c, stream);
  }
  fputc('"', stream);
}

static void write_row(const Word *row, size_t points, FILE *stream) {
  for (size_t first = 0; first < points; first += WORD_BITS) {
    char text[WORD_BITS];
    Word word = row[first / WORD_BITS];
    size_t length = MIN(points - first, WORD_BITS);
    for (size_t x = 0; x < length; x++) text[x] = (char)('0' + (word >> x & 1));
    fwrite(text, 1, length, stream);
  }
}

static void write_key(Writer *writer, const char *key) {
  const char *before = writer->json ? (writer->started ? ",\n  " : "{\n  ") : "\n";
  if (writer->json || writer->started) fputs(before, writer->stream);
  fprintf(writer->stream, writer->json ? "\"%s\":" : "%s:", key);
  writer->started = true;
}

static void write_text(Writer *writer, const char *key, const char *text, bool in_list) {
  if (!text) return;
  write_key(writer, key);
  fputs(in_list ? " [" : " ", writer->stream);
  write_string(text, writer->stream);
  if (in_list) fputc(']', writer->stream);
}

static void write_number(Writer *writer, const char *key, size_t number) {
  write_key(writer, key);
  fprintf(writer->stream, " %zu", number);
}

static void write_domain(Writer *writer) {
  const Class *cls = writer->cls;
  if (!cls->point_names) return;
  write_key(writer, "domain");
  for (size_t x = 0; x < cls->points; x++) {
    fputs(x ? ", " : " [", writer->stream);
    write_string(cls->point_names[x], writer->stream);
  }
  fputc(']', writer->stream);
}

static void write_concept(Writer *writer, size_t index, bool sized) {
  const Class *cls = writer->cls;
  FILE *stream = writer->stream;
  const char *name = cls->concept_names ? cls->concept_names[index] : NULL;
  const char *quote = writer->json ? "\"" : "";
  if (name || sized) fputc('{', stream);
  if (name) {
    fprintf(stream, "%sname%s: ", quote, quote);
    write_string(name, stream);
    fputs(", ", stream);
  }
  if (name || sized) fprintf(stream, "%srow%s: ", quote, quote);
  fputc('"', stream);
  write_row(rows_at(&cls->hypotheses, index), cls->points, stream);
  fputc('"', stream);
  if (sized) fprintf(stream, ", %ssize%s: %lu", quote, quote, (unsigned long)cls->sizes[index]);
  if (name || sized) fputc('}', stream);
}

/* A failed stream ends the writing too, so that a closed pipe wastes no time. */
static bool go_on(Run *run, FILE *stream, size_t index, Status *status) {
  if (run && index % 256 == 255) *status = run_poll(run);
  return !*status && !ferror(stream);
}

static Status write_concepts(Writer *writer, const char *key, size_t from, size_t to, bool sized) {
  Status status = DIMSAT_OK;
  write_key(writer, key);
  for (size_t i = from; i < to && go_on(writer->run, writer->stream, i, &status); i++) {
    fputs(!writer->json ? "\n  - " : i == from ? " [\n    " : ",\n    ", writer->stream);
    write_concept(writer, i, sized);
  }
  if (writer->json && !status) fputs("\n  ]", writer->stream);
  return status;
}

/* Whether the bounds m and M alone tell the targets from the other hypotheses. */
static bool bounds_separate(const Class *cls) {
  if (!cls->sizes || cls->m == UNSET || cls->M == UNSET || cls->all_hypotheses) return false;
  for (size_t i = 0; i < cls->hypotheses.count; i++)
    if (cls->sizes[i] > cls->M || (cls->sizes[i] <= cls->m) != (i < cls->targets.count))
      return false;
  return true;
}

static Status write_members(Writer *writer) {
  const Class *cls = writer->cls;
  size_t targets = cls->targets.count, hypotheses = cls->hypotheses.count;
  if (hypotheses > targets && bounds_separate(cls)) {
    write_number(writer, "m", (size_t)cls->m);
    write_number(writer, "M", (size_t)cls->M);
    return write_concepts(writer, "concepts", 0, hypotheses, true);
  }
  TRY(write_concepts(writer, "concepts", 0, targets, cls->sizes));
  if (cls->all_hypotheses) write_text(writer, "hypotheses", "all", false);
  if (hypotheses == targets) return DIMSAT_OK;
  return write_concepts(writer, "hypotheses", targets, hypotheses, false);
}

static Status write_file(Run *run, ClassFile file, bool json, FILE *stream) {
  Writer writer = {.run = run, .stream = stream, .cls = file.cls, .json = json};
  write_text(&writer, "name", file.cls->name, false);
  write_text(&writer, "description", file.description, false);
  write_domain(&writer);
  TRY(write_members(&writer));
  write_text(&writer, "claims", file.claim, true);
  write_text(&writer, "refutes", file.refutes, true);
  fputs(json ? "\n}\n" : "\n", stream);
  return DIMSAT_OK;
}

Status class_file_write_yaml(Run *run, ClassFile file, FILE *stream) {
  return write_file(run, file, false, stream);
}

Status class_file_write_rows(Run *run, const Class *cls, FILE *stream) {
  Status status = DIMSAT_OK;
  for (size_t i = 0; i < cls->targets.count && go_on(run, stream, i, &status); i++) {
    write_row(rows_at(&cls->targets, i), cls->points, stream);
    fputc('\n', stream);
  }
  return status;
}

/* For free(). NULL when out of memory. */
static char *file_text(ClassFile file, bool json) {
  char *text = NULL;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  if (!stream) return NULL;
  write_file(NULL, file, json, stream);
  bool failed = ferror(stream);
  if (!fclose(stream) && !failed) return text;
  free(text);
  return NULL;
}

void report_class_file(Report *report, ClassFile file) {
  char *text = file_text(file, false);
  report_print(report, "%s", report_checked(report, text));
  free(text);
}

json_t *class_file_data(Report *report, ClassFile file) {
  char *text = file_text(file, true);
  json_t *data = json_loads(report_checked(report, text), 0, NULL);
  free(text);
  return data;
}
