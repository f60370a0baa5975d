/* Names and expressions are only copied here. What they mean depends on the class, and is found
 * when that is listed. */
#include "input/class_file/values.h"

#include "input/class_file/concepts.h"

typedef struct {
  Events *events;
  Arena *arena;
  Texts *texts;
  const char *separators;
} TextReader;

static Status add_text(void *context) {
  TextReader *reader = context;
  Text text;
  TRY(events_text(reader->events, reader->arena, "text", &text));
  return PUSH(reader->arena, *reader->texts, text);
}

static Status add_lines(TextReader *reader) {
  Events *events = reader->events;
  Source source = source_of_text(events->source->arena, events->source->name, events->text);
  Records records = {.source = &source, .keeps_frames = true};
  TRY(events_lines_before(events, &records.lines_read));
  for (;;) {
    Status status = records_next(&records);
    Record record = records.current;
    events->line = record.line;
    if (status || !record.text) return status;
    for (char *c = record.text; *c; c++)
      if (*c == '\t') *c = ' ';
    TRY(text_check(events->run, record.text));
    TRY(texts_split(reader->arena, (Text){record.text, record.line}, reader->separators,
                    reader->texts));
  }
}

Status values_read_texts(Events *events, Arena *arena, const char *separators, Texts *out) {
  TextReader reader = {.events = events, .arena = arena, .texts = out, .separators = separators};
  if (events->kind == EVENT_LIST) return events_each(events, add_text, &reader);
  if (events_is_block(events)) return add_lines(&reader);
  Text whole;
  TRY(events_text(events, arena, "a list", &whole));
  return texts_split(arena, whole, separators, out);
}

static Status add_member(void *context, const char *name) {
  TextReader *reader = context;
  Text text = {arena_print(reader->arena, "%s", name), reader->events->line};
  return text.text ? PUSH(reader->arena, *reader->texts, text) : DIMSAT_NO_MEMORY;
}

Status values_read_subdomain(Events *events, Description *description) {
  TextReader reader = {
      .events = events, .arena = &description->arena, .texts = &description->subdomain};
  TRY(events->kind == EVENT_TEXT
          ? values_read_texts(events, &description->arena, ",", &description->subdomain)
          : read_names(events, add_member, &reader));
  return description->subdomain.count
             ? DIMSAT_OK
             : run_fail(description->run, DIMSAT_INVALID, "the subdomain is empty");
}

static Status add_point(void *context, const char *name) {
  Description *description = context;
  return points_add(&description->arena, &description->domain, name);
}

Status values_read_domain(Events *events, Description *description) {
  if (events->kind != EVENT_TEXT) {
    TRY(read_names(events, add_point, description));
  } else {
    uint64_t count;
    if (!text_to_number(events->text, UINT64_MAX, &count))
      return events_refuse(events, "a number of points, or their names such as [a, b]");
    TRY(class_check_sparse_limit(description->run, (double)count));
    description->domain.count = (size_t)count;
  }
  return description->domain.count
             ? DIMSAT_OK
             : run_fail(description->run, DIMSAT_INVALID, "the domain is empty");
}

typedef struct {
  Events *events;
  Parameters *parameters;
} CoordinateReader;

/* A point is a list of numbers, or one number on a line. */
static Status read_point(void *context) {
  CoordinateReader *reader = context;
  Events *events = reader->events;
  Parameters *parameters = reader->parameters;
  Texts numbers = {0};
  TRY(values_read_texts(events, events->source->arena, "", &numbers));
  if (!numbers.count || numbers.count > MAX_DIMENSION)
    return run_fail(events->run, DIMSAT_INVALID, "a point has from 1 to %d coordinates, not %zu",
                    MAX_DIMENSION, numbers.count);
  if (parameters->dimension && numbers.count != parameters->dimension)
    return run_fail(events->run, DIMSAT_INVALID,
                    "this point has %zu coordinates, but the first has %zu", numbers.count,
                    parameters->dimension);
  parameters->dimension = numbers.count;
  for (size_t axis = 0; axis < numbers.count; axis++) {
    TRY(fractions_resize(parameters->coordinates, parameters->coordinates->count + 1));
    TRY(fraction_parse_signed(events->run, "a coordinate", numbers.at[axis].text,
                              fractions_last(parameters->coordinates)));
  }
  return DIMSAT_OK;
}

Status values_read_coordinates(Events *events, Description *description) {
  Parameters *parameters = &description->parameters;
  if (events->kind != EVENT_LIST)
    return events_refuse(events, "a list of points such as [[0, 0], [1/2, -1]]");
  parameters->coordinates = fractions_new(&description->arena, 0);
  if (!parameters->coordinates) return DIMSAT_NO_MEMORY;
  TRY(events_each(events, read_point,
                  &(CoordinateReader){.events = events, .parameters = parameters}));
  if (parameters->dimension) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID, "there are no points");
}

typedef struct {
  Events *events;
  Description *description;
  MapText map;
} MapReader;

static Status read_image(void *context) {
  MapReader *reader = context;
  Arena *arena = &reader->description->arena;
  TRY(add_text(
      &(TextReader){.events = reader->events, .arena = arena, .texts = &reader->map.from}));
  TRY(events_next(reader->events));
  return add_text(
      &(TextReader){.events = reader->events, .arena = arena, .texts = &reader->map.to});
}

static Status read_map(void *context) {
  MapReader *reader = context;
  Events *events = reader->events;
  Description *description = reader->description;
  reader->map = (MapText){.text.line = events->line};
  if (events->kind == EVENT_TEXT)
    TRY(events_text(events, &description->arena, "a permutation", &reader->map.text));
  else if (events->kind == EVENT_LIST)
    TRY(values_read_texts(events, &description->arena, "", &reader->map.to));
  else
    TRY(events_each(events, read_image, reader));
  const char *word = reader->map.text.text;
  if (word && !strcmp(word, "intersection"))
    description->under_intersection = true;
  else if (word && !strcmp(word, "union"))
    description->under_union = true;
  else
    TRY(PUSH(&description->arena, description->close_under, reader->map));
  return DIMSAT_OK;
}

Status values_read_maps(Events *events, Description *description) {
  MapReader reader = {.events = events, .description = description};
  return events->kind == EVENT_LIST ? events_each(events, read_map, &reader) : read_map(&reader);
}

typedef enum { SCENARIO_TARGET, SCENARIO_WEIGHTS, SCENARIO_PRIOR, SCENARIO_KEYS } ScenarioKey;

typedef struct {
  Events *events;
  Description *description;
  ScenarioText scenario;
  size_t lines[SCENARIO_KEYS];
} ScenarioReader;

/* A list of labels becomes its joined bits. */
static Status read_target(Events *events, Arena *arena, Text *out) {
  if (events->kind != EVENT_LIST) return events_text(events, arena, "a row or a name", out);
  Texts labels = {0};
  out->line = events->line;
  TRY(values_read_texts(events, arena, "", &labels));
  char *bits = NEW(arena, char, labels.count + 1);
  if (!bits) return DIMSAT_NO_MEMORY;
  out->text = bits;
  for (size_t x = 0; x < labels.count; x++) {
    const char *text = labels.at[x].text;
    Label label = label_in(NOTATION_NUMBERS, text, strlen(text));
    if (label == NOT_A_LABEL)
      return run_fail(events->run, DIMSAT_INVALID, "\"%s\" is not a label", excerpt(text).text);
    bits[x] = label == LABEL_ONE ? '1' : '0';
  }
  return DIMSAT_OK;
}

static Status read_scenario_key(void *context) {
  static const char *const KEYS[SCENARIO_KEYS] = {"target", "weights", "prior"};
  ScenarioReader *reader = context;
  Events *events = reader->events;
  Arena *arena = &reader->description->arena;
  size_t key;
  TRY(events_key(events, KEYS, LENGTH(KEYS), reader->lines, &key));
  if (key == SCENARIO_TARGET) return read_target(events, arena, &reader->scenario.target);
  if (key == SCENARIO_WEIGHTS)
    return values_read_texts(events, arena, ", ", &reader->scenario.weights);
  return events_text(events, arena, "a number", &reader->scenario.prior);
}

static Status read_scenario(void *context) {
  const ScenarioReader *outer = context;
  ScenarioReader reader = {.events = outer->events, .description = outer->description};
  reader.scenario.line = reader.events->line;
  if (reader.events->kind != EVENT_MAPPING)
    return events_refuse(reader.events, "a scenario such as {target: \"01\", weights: [1, 2]}");
  TRY(events_each(reader.events, read_scenario_key, &reader));
  return PUSH(&reader.description->arena, reader.description->scenarios, reader.scenario);
}

Status values_read_scenarios(Events *events, Description *description) {
  if (events->kind != EVENT_LIST) return events_refuse(events, "a list of scenarios");
  return events_each(events, read_scenario,
                     &(ScenarioReader){.events = events, .description = description});
}
