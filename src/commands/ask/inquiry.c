/* From a description and a question to a listed class with a sample, or to labelled words. */
#include "commands/ask/inquiry.h"

#include "commands/ask/choice.h"
#include "input/words.h"

bool question_is_well_formed(const DimsatQuestion *asked) {
  if (!asked || !asked->name) return false;
  return (unsigned)asked->bound_kind <= DIMSAT_AT_MOST &&
         (unsigned)asked->encoding <= DIMSAT_SYMBOLIC;
}

Inquiry inquiry_open(const Description *description, const DimsatQuestion *asked) {
  /* No size, breadth or finite measure comes near this, so a greater bound has the same answer. */
  size_t bound = MIN(asked->bound, (size_t)INT32_MAX);
  return (Inquiry){.run = description->run,
                   .arena = arena_open(description->run),
                   .asked = asked,
                   .bound = asked->bound_kind == DIMSAT_NO_BOUND ? NONE : bound,
                   .description = *description,
                   .class_use = {.encoding = DIMSAT_LISTED},
                   .upper = NONE,
                   .target = NONE};
}

static void forget_listing(Inquiry *inquiry) {
  analysis_close(&inquiry->analysis);
  dimsat_class_free(inquiry->cls);
  inquiry->cls = NULL;
}

void inquiry_close(Inquiry *inquiry) {
  forget_listing(inquiry);
  arena_close(&inquiry->arena);
}

static bool points_are_words(const Inquiry *inquiry) {
  const Family *family = inquiry->description.family;
  return family && family->shape == SHAPE_WORDS && !inquiry->description.lines.domain;
}

bool inquiry_has_words(const Inquiry *inquiry) {
  const DimsatQuestion *asked = inquiry->asked;
  if (asked->words_path) return true;
  return (asked->positive || asked->negative) && points_are_words(inquiry);
}

/* The words say how many variables there are, if nothing else does. */
static Status read_words(Inquiry *inquiry) {
  const DimsatQuestion *asked = inquiry->asked;
  Parameters *parameters = &inquiry->description.parameters;
  bool decides_n = points_are_words(inquiry) && !(parameters->given & PARAMETER_N);
  size_t length = points_are_words(inquiry) && !decides_n ? parameters->n : 0;
  const Description *description = &inquiry->description;
  WordSources sources = {.positive = asked->positive,
                         .negative = asked->negative,
                         .path = asked->words_path,
                         .length = length,
                         .any_length = decides_n && fitting_takes_any_length(
                                                        fitting_family(description->family->name)),
                         .table = description->has_table ? (TableOptions){0} : description->table,
                         .label_column = description->label_column};
  TRY(words_read(&inquiry->arena, sources, &inquiry->words));
  if (decides_n && inquiry->words.length && words_have_one_length(inquiry->words)) {
    parameters->n = inquiry->words.length;
    parameters->given |= PARAMETER_N;
  }
  return DIMSAT_OK;
}

Status inquiry_read(Inquiry *inquiry, DimsatEncoding encoding) {
  const DimsatQuestion *asked = inquiry->asked;
  TRY(question_find(&inquiry->arena, asked, &inquiry->question));
  if (asked->sample && (asked->positive || asked->negative || asked->words_path))
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "give the sample either with --sample or as labelled words, not both");
  if (inquiry_has_words(inquiry)) TRY(read_words(inquiry));
  return choose_method(inquiry, encoding);
}

static Status label_point(Inquiry *inquiry, const Points *points, const char *name, bool label) {
  size_t point;
  TRY(points_find(inquiry->run, points, name, &point));
  bool is_labelled = bit_get(inquiry->sample.support, point);
  if (is_labelled && bit_get(inquiry->sample.labels, point) != label)
    return run_fail(inquiry->run, DIMSAT_INVALID, "the point \"%s\" is both positive and negative",
                    excerpt(name).text);
  sample_add(inquiry->sample, example_of(point, label));
  return DIMSAT_OK;
}

static Status label_points(Inquiry *inquiry, const Points *points, const char *names, bool label) {
  Texts list = {0};
  if (names) TRY(texts_split(&inquiry->arena, (Text){names, 0}, ",", &list));
  for (size_t i = 0; i < list.count; i++) TRY(label_point(inquiry, points, list.at[i].text, label));
  return DIMSAT_OK;
}

static Status read_sample(Inquiry *inquiry) {
  const Class *cls = inquiry->cls;
  const DimsatQuestion *asked = inquiry->asked;
  if (asked->sample)
    return sample_parse(&inquiry->arena, asked->sample, cls->points, &inquiry->sample);
  Points points;
  TRY(points_of_class(&inquiry->arena, cls, &points));
  TRY(sample_new(&inquiry->arena, cls->points, &inquiry->sample));
  if (!inquiry_has_words(inquiry)) {
    TRY(label_points(inquiry, &points, asked->positive, true));
    return label_points(inquiry, &points, asked->negative, false);
  }
  for (size_t i = 0; i < inquiry->words.count; i++) {
    Labelled word = inquiry->words.at[i];
    WordText name = word_text(word.letters, word.length);
    TRY(label_point(inquiry, &points, name.text, word.label));
  }
  return DIMSAT_OK;
}

Status inquiry_list(Inquiry *inquiry, long m, long M) {
  forget_listing(inquiry);
  Class *cls;
  TRY(description_class_for(inquiry->run, &inquiry->description, m, M, inquiry->class_use, &cls));
  inquiry->cls = cls;
  inquiry->analysis = analysis_open(inquiry->run, cls);
  inquiry->analysis.assumes_inequalities = true;
  return inquiry->question.has_sample ? read_sample(inquiry) : DIMSAT_OK;
}

Status inquiry_check(const Inquiry *inquiry, bool *is_valid) {
  Run unlimited = run_overtime(inquiry->run, 0);
  Arena scratch = arena_open(&unlimited);
  *is_valid = !inquiry->method->check || inquiry->method->check(inquiry, &scratch);
  bool lacked_memory = scratch.exhausted;
  arena_close(&scratch);
  return !*is_valid && lacked_memory ? DIMSAT_NO_MEMORY : DIMSAT_OK;
}
