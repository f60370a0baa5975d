/* From a description and a question to a listed class with a sample, or to labelled words. */
#include "commands/ask/question.h"

#include "input/words.h"

/* Up to here, listing takes a few hundredths of a second. */
enum { SMALL_VARIABLES = 8, SMALL_LABELS = 1 << 23 };

Inquiry inquiry_open(const Description *description, const DimsatQuestion *asked) {
  return (Inquiry){.run = description->run,
                   .arena = arena_open(description->run),
                   .asked = asked,
                   .bound = asked->bound_kind ? MIN(asked->bound, (size_t)INT32_MAX) : NONE,
                   .description = *description,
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

static bool has_words(const Inquiry *inquiry) {
  const DimsatQuestion *asked = inquiry->asked;
  return asked->words_path || ((asked->positive || asked->negative) && points_are_words(inquiry));
}

/* The words say how many variables there are, if nothing else does. */
static Status read_words(Inquiry *inquiry) {
  const DimsatQuestion *asked = inquiry->asked;
  Parameters *parameters = &inquiry->description.parameters;
  bool decides_n = points_are_words(inquiry) && !(parameters->given & PARAMETER_N);
  size_t length = points_are_words(inquiry) && !decides_n ? parameters->n : 0;
  TRY(words_read(&inquiry->arena,
                 (WordSources){asked->positive, asked->negative, asked->words_path, length},
                 &inquiry->words));
  if (decides_n && inquiry->words.length && words_have_one_length(inquiry->words)) {
    parameters->n = inquiry->words.length;
    parameters->given |= PARAMETER_N;
  }
  return DIMSAT_OK;
}

Status inquiry_words_of(Inquiry *inquiry, Sample sample, Words *out) {
  size_t length = inquiry->description.parameters.n, words = words_for((size_t)1 << length);
  *out = (Words){NEW(&inquiry->arena, Labelled, sample_breadth(sample, words)), 0, length};
  if (!out->at) return DIMSAT_NO_MEMORY;
  FOR_EACH_BIT (x, sample.support, words) {
    Labelled *word = out->at + out->count++;
    word->length = (uint8_t)length;
    word->label = bit_get(sample.labels, x);
    for (size_t i = 0; i < length; i++) bit_put(&word->letters, i, x >> (length - 1 - i) & 1);
  }
  return DIMSAT_OK;
}

bool inquiry_is_small(const Inquiry *inquiry, long m) {
  const Description *description = &inquiry->description;
  return description->parameters.n <= SMALL_VARIABLES &&
         description_most_concepts(description, m) * (double)description_points(description) <=
             SMALL_LABELS;
}

/* Labelled words need no domain, so its size is not held against them. */
static Status check_without_domain(const Inquiry *inquiry) {
  Description narrow = inquiry->description;
  if (has_words(inquiry)) narrow.parameters.n = MIN(narrow.parameters.n, (size_t)SMALL_VARIABLES);
  return description_check(&narrow);
}

static Status refuse_symbolic(Inquiry *inquiry) {
  if (!inquiry->question->symbolic)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "only fits, size and certificate have a symbolic encoding");
  const char *names = fitting_family_at(0)->name;
  for (size_t i = 1; names && fitting_family_at(i); i++)
    names = arena_print(&inquiry->arena, "%s, %s", names, fitting_family_at(i)->name);
  if (!names) return DIMSAT_NO_MEMORY;
  return run_fail(inquiry->run, DIMSAT_INVALID,
                  "the symbolic encoding needs one of these families, with no domain, hypotheses, "
                  "subdomain or close_under: %s",
                  names);
}

/* Words of different lengths are points of no one domain, so nothing can be listed for them. */
static Status choose_for_any_length(Inquiry *inquiry) {
  const Description *description = &inquiry->description;
  if (description_is_plain_family(description))
    inquiry->fitted = fitting_family(description->family->name);
  if (!fitting_takes_any_length(inquiry->fitted))
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "the words must all have one length, of at least 1; only the families dfa and "
                    "nfa take others, with no domain, hypotheses, subdomain or close_under");
  if (!inquiry->question->symbolic || inquiry->asked->encoding == DIMSAT_LISTED)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "words of different lengths, and the empty word, have no listed class; they "
                    "serve only for fits, size and certificate, in the symbolic encoding");
  Description any_domain = *description;
  any_domain.parameters.n = 1;
  any_domain.parameters.given |= PARAMETER_N;
  TRY(description_check(&any_domain));
  inquiry->method = inquiry->question->symbolic;
  return DIMSAT_OK;
}

static Status choose_method(Inquiry *inquiry, DimsatEncoding encoding) {
  const Description *description = &inquiry->description;
  if (!words_have_one_length(inquiry->words)) return choose_for_any_length(inquiry);
  inquiry->method = inquiry->question->listed;
  if (encoding == DIMSAT_LISTED) return DIMSAT_OK;
  if (inquiry->question->symbolic && description_is_plain_family(description))
    inquiry->fitted = fitting_family(description->family->name);
  if (!inquiry->fitted) return encoding == DIMSAT_SYMBOLIC ? refuse_symbolic(inquiry) : DIMSAT_OK;
  TRY(check_without_domain(inquiry));
  if (inquiry->asked->sample) {
    Sample sample;
    TRY(sample_parse(&inquiry->arena, inquiry->asked->sample, description_points(description),
                     &sample));
    TRY(inquiry_words_of(inquiry, sample, &inquiry->words));
  }
  /* `size` starts from the smallest concepts, and changes over when they get too many. */
  long m = inquiry->method == &LEAST_SIZE ? 0 : description->m;
  if (encoding == DIMSAT_SYMBOLIC || !inquiry_is_small(inquiry, m))
    inquiry->method = inquiry->question->symbolic;
  return DIMSAT_OK;
}

Status inquiry_read(Inquiry *inquiry, DimsatEncoding encoding) {
  const DimsatQuestion *asked = inquiry->asked;
  TRY(question_find(inquiry->run, asked, &inquiry->question));
  if (asked->sample && (asked->positive || asked->negative || asked->words_path))
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "give the sample either with --sample or as labelled words, not both");
  if (has_words(inquiry)) TRY(read_words(inquiry));
  return choose_method(inquiry, encoding);
}

static Status label_point(Inquiry *inquiry, const Points *points, const char *name, bool label) {
  size_t point;
  TRY(points_find(inquiry->run, points, name, &point));
  if (bit_get(inquiry->sample.support, point) && bit_get(inquiry->sample.labels, point) != label)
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
  TRY(points_new(&inquiry->arena, cls->points, cls->point_names, &points));
  TRY(sample_new(&inquiry->arena, cls->points, &inquiry->sample));
  if (!has_words(inquiry)) {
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
  TRY(description_list(inquiry->run, &inquiry->description, m, M, &cls));
  inquiry->cls = cls;
  inquiry->analysis = analysis_open(inquiry->run, cls);
  return inquiry->question->has_sample ? read_sample(inquiry) : DIMSAT_OK;
}
