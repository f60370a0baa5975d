/* Class files and matrix files, through the library: what each means, or why it is refused. */
#include "tests/support/files.h"
#include "tests/support/harness.h"
#include <glob.h>
#include <stdlib.h>

/* "points | targets | further hypotheses", where a concept is "name=row/size". */
static const char *spell(Arena *arena, const Class *cls) {
  const char *text = "";
  for (size_t x = 0; cls->point_names && x < cls->points; x++)
    text =
        arena_print(arena, "%s%s%s", text, cls->point_names[x], x + 1 < cls->points ? "," : " | ");
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    const char *name = cls->concept_names ? cls->concept_names[i] : NULL;
    const char *gap = i ? " " : "";
    text = arena_print(arena, "%s%s%s%s%s", text, i == cls->targets.count ? " | " : gap,
                       name ? name : "", name ? "=" : "",
                       row_text(arena, rows_at(&cls->hypotheses, i), cls->points));
    if (cls->sizes && cls->sizes[i] != NO_SIZE)
      text = arena_print(arena, "%s/%u", text, cls->sizes[i]);
  }
  return cls->all_hypotheses ? arena_print(arena, "%s | all", text) : text;
}

typedef struct {
  const char *at;
  size_t count;
} FileBytes;

/* The class, or else the message from the file's name on. */
static const char *outcome_of_bytes(Arena *arena, const char *name, FileBytes text) {
  const char *folder = folder_new(arena), *matrix = "p,q\n1,0\n1,1\n";
  file_write(arena, folder, "other.csv", matrix, strlen(matrix));
  Description *description;
  Class *cls;
  Status status =
      file_list(arena, file_write(arena, folder, name, text.at, text.count), &description, &cls);
  if (!status) return spell(arena, cls);
  assert_true(status == DIMSAT_INVALID || status == DIMSAT_TOO_LARGE);
  return arena_print(arena, "%s", dimsat_message(arena->run) + strlen(folder) + 1);
}

static const char *outcome(Arena *arena, const char *name, const char *text) {
  return outcome_of_bytes(arena, name, (FileBytes){text, strlen(text)});
}

typedef struct {
  const char *text, *expected;
} ReadCase;

static void check_classes(Arena *arena, const char *name, const ReadCase *cases, size_t count) {
  for (size_t i = 0; i < count; i++)
    assert_string_equal(outcome(arena, name, cases[i].text), cases[i].expected);
}

/* Expects "line:part of the cause". */
static void check_message(const char *message, const char *expected) {
  const char *line = strchr(message, ':'), *cause = strchr(expected, ':') + 1;
  if (!line || strncmp(line + 1, expected, (size_t)(cause - expected)) != 0 || !strstr(line, cause))
    fail_msg("expected %s, not %s", expected, message);
}

static void check_refusals(Arena *arena, const char *name, const ReadCase *cases, size_t count) {
  for (size_t i = 0; i < count; i++)
    check_message(outcome(arena, name, cases[i].text), cases[i].expected);
}

static void one_class_however_it_is_saved(void **state) {
  const Class *expected = class_from_text(*state, "01100,00010,10110,00101", "-");
  glob_t found;
  assert_int_equal(glob("tests/data/inputs/same/*", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Description *description;
    Class *cls;
    assert_ok(file_list(*state, found.gl_pathv[i], &description, &cls));
    assert_int_equal(class_hash(cls), class_hash(expected));
  }
  globfree(&found);
}

static void common_mistakes_get_file_line_and_cause(void **state) {
  static const ReadCase CASES[] = {{"bounds-swapped.yaml", "5:M is less than m"},
                                   {"forgotten-dash.yaml", "3:has 10 labels"},
                                   {"misspelt-key.yaml", "3:did you mean \"hypotheses\""},
                                   {"no-targets.yaml", "2:no concept has size <= 1"},
                                   {"numeric-header.csv", "2:a header or a concept?"},
                                   {"one-based.yaml", "3:is 0 to 4"},
                                   {"partial-concept.yaml", "4:belongs in samples"},
                                   {"prose-header.txt", "2:start comments with"},
                                   {"ragged.yaml", "2:row 2 has 4 labels, the others 5"},
                                   {"repeated-key.yaml", "3:given twice"},
                                   {"repeated-point.yaml", "2:listed twice"},
                                   {"set-as-row.yaml", "3:go under \"sets\""},
                                   {"sets-without-domain.yaml", "2:needs \"domain\""},
                                   {"too-large.yaml", "3:2^32 labels"}};
  Arena *arena = *state;
  for (size_t i = 0; i < LENGTH(CASES); i++) {
    const char *path = arena_print(arena, "tests/data/inputs/refused/%s", CASES[i].text);
    Description *description;
    Class *cls;
    assert_in_range(file_list(arena, path, &description, &cls), DIMSAT_INVALID, DIMSAT_TOO_LARGE);
    assert_memory_equal(dimsat_message(arena->run), path, strlen(path));
    check_message(dimsat_message(arena->run), CASES[i].expected);
  }
}

static void class_files_mean_what_they_say(void **state) {
  static const ReadCase CASES[] = {
      {"concepts: [{name: a, row: 01}, [TRUE, 1.0], {row: 01, name: b}, '0, 0']", "a=01 11 00"},
      {"concepts: |\n  0 1 # one\n\n  1;1\nname: ~\nm:\n...\n---\n", "01 11"},
      {"concepts: [{row: 11, size: 3}, {row: 01, size: 2}, {row: 10, size: 2}, {row: 10, size: "
       "1}]\nm: 1\nM: 2",
       "10/1 | 01/2"},
      {"sets: {x: {set: [b], size: 1}, y: {set: {size, b}, size: 2}}\ndomain: [b, size]",
       "b,size | x=10/1 y=11/2"},
      {"domain: {name, set}\nsets: [{name}, {set, name}, {}, []]", "name,set | 10 11 00"},
      {"concepts: [10]\nhypotheses: [01, 10]", "10 | 01"},
      {"concepts: [10]\nhypotheses: []", "10"},
      {"concepts: [10]\nhypotheses: all", "10 | all"},
      {"hypotheses: {sets: {h: [b]}}\ndomain: [a, b]\nconcepts: [10]", "a,b | 10 | h=01"},
      {"concepts: [110]\nhypotheses: {family: subsets, m: 1}", "110 | 000 100 010 001"},
      {"family: dnf\nn: 1\nm: 0\nhypotheses: {sets: [[1]]}", "0,1 | 00/0 | 01"},
      {"family: singletons\ndomain: [a, b]", "a,b | 10 01"},
      {"file: other.csv", "p,q | 10 11"},
      {"concepts: [00]\nhypotheses: {file: other.csv}", "00 | 10 11"},
      {"concepts: [100]\nhypotheses: [110]\nclose_under: [rotation]", "100 010 001 | 110 011 101"},
      {"concepts: [{row: 10, size: 2}, {row: 01, size: 1}]\nclose_under: complement", "10/1 01/1"},
      {"concepts: [{row: 10, size: 2}, {row: 01, size: 1}, {row: 11, size: 2}]\nm: 1\nM: "
       "2\nclose_under: [complement]",
       "01/1 10/1 | 11/2 00/2"},
      {"family: subsets\nn: 2\nm: 0\nM: 1\nclose_under: [complement]", "00/0 11/0 | 10/1 01/1"},
      {"domain: [a, b, c]\nconcepts: [100]\nclose_under: [[b, a, c]]", "a,b,c | 100 010"},
      {"concepts: [1000]\nclose_under: [(0 2)(1 3), {2: 3, 3: 2}]", "1000 0010 0001 0100"},
      {"concepts: [100]\nhypotheses: [101, 011]\nsubdomain: [1, 0]", "0,1 | 10 | 01"},
      {"concepts: [100]\nclose_under: [rotation]\nsubdomain: 0, 1", "0,1 | 10 01 00"},
      {"family: code\ngenerators: [110, 011, 101]", "000 110 011 101"},
      {"family: neighbourhoods\nedges: [[10, 2], [2, 1], [1, 1]]", "1,2,10 | 110 111 011"},
      {"family: neighbourhoods\nedges: |\n  b a\n  a, c", "b,a,c | 110 111 011"},
      {"family: neighbourhoods\nn: 3\nedges: [0 1]", "110 001"}};
  check_classes(*state, "a.yaml", CASES, LENGTH(CASES));
}

static void doubtful_class_files_are_refused(void **state) {
  static const ReadCase CASES[] = {
      {"# nothing", "1:empty"},
      {"0110\n", "1:.txt"},
      {"name: x", "1:no concepts"},
      {"concepts: []", "1:no concepts"},
      {"concepts: [1]\nfamily: dnf", "2:not both"},
      {"concepts:\n  0 1\n  1 0", "2:joins these lines"},
      {"concepts:\n- 0 1\n  1 0", "2:several lines"},
      {"concepts: |\n  01\n\n  011", "4:row 2 has 3"},
      {"concepts:\n- 01\n-\n", "3:no labels"},
      {"concepts: [[0, 1], [-1, 1]]", "1:mix -1 with 0"},
      {"concepts: ['1*0']", "1:belongs in samples"},
      {"concepts:\n- *01*", "2:belongs in samples"},
      {"concepts: [{1, 2}]", "1:\"sets\""},
      {"concepts: [01, {row: 10, size: 1}]", "1:only some"},
      {"concepts: [01]\nm: 1", "2:need sizes"},
      {"concepts: {a: 01, a: 10}", "1:given twice"},
      {"concepts: [{name: a}]", "1:expected \"row\""},
      {"concepts: [01]\ndomain: 3", "1:the domain has 3"},
      {"concepts: [01]\nn: 2", "2:belongs to a family"},
      {"concepts: [01]\nhypotheses: [011]", "2:3 points"},
      {"concepts: [01]\nhypotheses: al", "2:\"all\""},
      {"concepts: [01]\nhypotheses: {concepts: [11], M: 1}", "2:cannot stand inside"},
      {"domain: [q, p]\nconcepts: [01]\nhypotheses: {file: other.csv}", "3:domains differ"},
      {"domain: [q, p]\nfile: other.csv", "1:domains differ"},
      {"file: absent.txt", "1:cannot read"},
      {"family: dnf\nn: 2\nm: 1\nM: 2\nhypotheses: all", "4:not both"},
      {"family: dnf\nn: 2\nM: 2", "3:less than m"},
      {"family: dfn", "1:did you mean"},
      {"family: dnf", "1:needs \"n\""},
      {"family: dnf\nn: -1", "2:whole number"},
      {"family: threshold\nn: 2\nm: 1", "3:no sizes"},
      {"family: dnf\nn: 2\nseed: 1", "1:takes no \"seed\""},
      {"family: dnf\ndomain: 3", "1:the domain has 3"},
      {"family: dfa\nn: 2\nm: 0", "3:no concept"},
      {"family: neighbourhoods\nedges:\n- [1, 2, 3]", "3:two vertices"},
      {"concepts: [01]\nclose_under: [rotate]", "2:did you mean"},
      {"concepts: [01]\nclose_under: [[0, 0]]", "2:twice"},
      {"concepts: [011]\nclose_under: [[1, 0]]", "2:all 3 points"},
      {"concepts: [011]\nclose_under: [{0: 1}]", "2:no image"},
      {"concepts: [011]\nclose_under: ['(0 1']", "2:cycles"},
      {"concepts: [01]\nsubdomain: []", "2:empty"},
      {"concepts: [01]\nsubdomain: [01]", "2:no point"},
      {"domain: 10000001", "1:65536 points"},
      {"domain: 65537\nsets: [[0]]", "2:65536 points"},
      {"domain: [\"a\\tb\"]", "1:control character"},
      {"name: \"\\e[1m\"", "1:control character"},
      {"concepts: [\"0\\01\"]", "1:NUL"},
      {"\nname: caf\xe9\n", "2:UTF-8"},
      {"concepts: [!!int 10]", "1:tags"},
      {"concepts: [1]\n---\nconcepts: [0]", "3:second document"},
      {"concepts:\n\t- 01", "2:tabs"},
      {"concepts: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "1:32 deep"}};
  check_refusals(*state, "a.yaml", CASES, LENGTH(CASES));
}

static void matrix_files_mean_what_they_say(void **state) {
  static const ReadCase CASES[] = {{"01\r10\r", "01 10"},
                                   {"\"01\"\n\"10\"", "01 10"},
                                   {"\"1\",\"0\"\n,\n1, 1,\n", "10 11"},
                                   {"a b\nTrue\tFALSE # c\n", "a,b | 10"},
                                   {"00,01,10,11\n0,1,1,0", "00,01,10,11 | 0110"},
                                   {"0,1,2\n0,1,1", "0,1,2 | 011"},
                                   {",0,1\n0,1,0\n1,1,1", "0,1 | 0=10 1=11"},
                                   {"\ta b\tc\nx\t1\t0", "a b,c | x=10"},
                                   {"\"a\" \"b\"\n\"1\" 0 1\n\"2\" 1 1", "a,b | 1=01 2=11"},
                                   {"id;f(0,1);\"b;#\"\n1;0;1\n2;1;1", "f(0,1),b;# | 1=01 2=11"},
                                   {"x,0,1\ny,1,1", "x=01 y=11"},
                                   {"x 0 1", "x=01"},
                                   {"concept,0,1\nx,1,1", "0,1 | x=11"},
                                   {"sep=;\na;b\n0;1", "a,b | 01"}};
  check_classes(*state, "a.csv", CASES, LENGTH(CASES));
}

static void doubtful_matrix_files_are_refused(void **state) {
  static const ReadCase CASES[] = {{"# nothing\n", "1:no concepts"},
                                   {"a,b\n", "1:no row follows"},
                                   {"0110 1001\n", "1:groups"},
                                   {"0110 1\n1001 0", "1:groups"},
                                   {"01\n0,,1", "2:missing"},
                                   {"0,1\n1,0;0,0", "2:separators differ"},
                                   {"1,0;0,0\n0,0;1,0", "1:unclear"},
                                   {"title\n0,1\n1,0", "1:nor a header"},
                                   {"0,2,1\n0,1,1", "1:header or a concept"},
                                   {"0,1\n#N/A,1", "2:not a label"},
                                   {"0,1\n-1,1", "2:mix"},
                                   {"a,b\n0,1,1\n0,0,1", "3:a name or a label"},
                                   {"a,b,c\nx,0,1\n1,0,1", "3:a name or a label"},
                                   {"a,b\n0,1\n0,1,1", "3:header names 2"},
                                   {"a,a\n0,1", "1:twice"},
                                   {"a,b\nx,\"0,1", "2:quotation mark"},
                                   {"caf\xe9,b\n0,1", "1:UTF-8"},
                                   {"01\n1*", "2:belongs in samples"}};
  check_refusals(*state, "a.csv", CASES, LENGTH(CASES));
}

static void texts_keep_their_lines(void **state) {
  const char *text =
      "concepts: [01]\nclaims:\n- a = 1\n- min(b, c) = 2\nrefutes: d, e\nweights: 1, 1/2\n"
      "scenarios:\n- {target: [0, 1], weights: [3, 4], prior: 1/3}\nname: >\n  x\n  y\n";
  Description *d;
  Class *cls;
  assert_ok(file_list(*state, file_write(*state, folder_new(*state), "a.yml", text, strlen(text)),
                      &d, &cls));
  assert_int_equal(d->claims.count, 2);
  assert_int_equal(d->claims.at[1].line, 4);
  assert_string_equal(d->claims.at[1].text, "min(b, c) = 2");
  assert_string_equal(d->refutes.at[0].text, "d, e");
  assert_string_equal(d->weights.at[1].text, "1/2");
  assert_string_equal(d->scenarios.at[0].target.text, "01");
  assert_string_equal(d->scenarios.at[0].weights.at[1].text, "4");
  assert_int_equal(d->scenarios.at[0].prior.line, 8);
  assert_string_equal(cls->name, "x y");
}

/* UTF-16 with a byte-order mark, for text whose characters have one or two bytes. */
static FileBytes as_utf16(Arena *arena, const char *text) {
  char *wide = NEW(arena, char, 2 * strlen(text) + 2), *end = stpcpy(wide, "\xff\xfe");
  for (const unsigned char *c = (const unsigned char *)text; *c; c++, end += 2) {
    bool pair = *c >= 0x80;
    *end = (char)(pair ? (c[0] & 3) << 6 | (c[1] & 0x3f) : *c);
    c += pair;
  }
  return (FileBytes){wide, (size_t)(end - wide)};
}

/* Lists of rows in many styles. Now and then something continues the row before, or is wrong. */
static void yaml_means_the_same_in_utf8_and_utf16(void **state) {
  /* The file's start; what stands before, within and after a row; the file's end. */
  static const char *const STYLES[][5] = {{"concepts:", "\n  - \"", "", "\"", ""},
                                          {"concepts:", "\n- ", "", "\r", ""},
                                          {"concepts:", "\r- [", ", ", "]", "\nm: 1"},
                                          {"concepts:", "\n - ", " ", "", "\nhypotheses: all"},
                                          {"concepts:", "\n- - ", "\n  - ", "", "\nn: 1"},
                                          {"concepts:", "\r\n- - ", "\r\n  - ", "", ""},
                                          {"concepts: [", "\n'", "", "',", "]"},
                                          {"concepts: [", " [", ", ", "],", "]"},
                                          {"{concepts: [", "[", ",", "],", "]}"},
                                          {"concepts: [", "\n [\n  ", ",\n  ", "\n ],", "\n]"},
                                          {"concepts: [", "\n", ", ", ",", "]"},
                                          {"concepts: [", "\n", "", "", "]"},
                                          {"concepts: |", "\n  ", "", "", ""},
                                          {"concepts:", "\n- [", ", -", "]", ""},
                                          {"concepts: [1]\nname: |", "\n - ", "", "", ""}};
  static const char *const LABELS[][2] = {{"0", "1"}, {"false", "True"}, {"-1", "1.0"}};
  static const char *const INTRUDERS[] = {"\n",    " ",     "\n# caf\xc3\xa9\n", "\n      1",
                                          "\n- 2", "\n- 0", "\nhypotheses:"};
  static const char *const STARTS[] = {"", "# \xc3\xa9\xc3\xa9\n"};
  Arena *arena = *state;
  Random random = {1};
  size_t accepted = 0;
  for (size_t round = 0; round < 300; round++) {
    const char *const *style = STYLES[round % LENGTH(STYLES)];
    const char *const *labels = LABELS[*style[2] ? random_below(&random, LENGTH(LABELS)) : 0];
    size_t width = 1 + random_below(&random, round % 4 ? 10 : 70), length;
    char *text;
    FILE *stream = open_memstream(&text, &length);
    fprintf(stream, "%s%s", STARTS[random_below(&random, LENGTH(STARTS))], style[0]);
    for (size_t rows = random_below(&random, 200); rows; rows--) {
      if (!random_below(&random, 400)) labels = LABELS[random_below(&random, LENGTH(LABELS))];
      for (size_t x = 0; x < width; x++)
        fprintf(stream, "%s%s", style[x ? 2 : 1], labels[random_below(&random, 2)]);
      fputs(style[3], stream);
      if (!random_below(&random, 100))
        fputs(INTRUDERS[random_below(&random, LENGTH(INTRUDERS))], stream);
    }
    fputs(style[4], stream);
    fclose(stream);
    assert_ok(arena_defer(arena, free, text));
    const char *in_utf8 =
        outcome(arena, "a.yaml", arena_print(arena, "%s%s", round % 7 ? "" : "\xef\xbb\xbf", text));
    assert_string_equal(in_utf8, outcome_of_bytes(arena, "a.yaml", as_utf16(arena, text)));
    accepted += !strchr(in_utf8, ':');
    arena_close(arena);
  }
  assert_true(accepted > 90);
}

static void rows_may_be_as_wide_as_the_limit(void **state) {
  static const char *const FORMS[][3] = {{"a.yaml", "concepts:\n", "- "}, {"a.txt", "", ""}};
  Arena *arena = *state;
  for (size_t form = 0; form < LENGTH(FORMS); form++)
    for (size_t width = MAX_POINTS; width <= MAX_POINTS + 1; width++) {
      const char *text = FORMS[form][1];
      for (int ones = 1, row = 0; row < 8; row++, ones *= 10)
        text = arena_print(arena, "%s%s%0*d\n", text, FORMS[form][2], (int)width, ones);
      Description *description;
      Class *cls;
      const char *path = file_write(arena, folder_new(arena), FORMS[form][0], text, strlen(text));
      assert_int_equal(file_list(arena, path, &description, &cls),
                       width > MAX_POINTS ? DIMSAT_TOO_LARGE : DIMSAT_OK);
      for (size_t row = 0; width == MAX_POINTS && row < 8; row++)
        assert_int_equal(bits_next(rows_at(&cls->targets, row), cls->words, 0), width - 1 - row);
    }
}

static void free_description(void *description) { dimsat_description_free(description); }

static void large_graphs_stay_sparse_until_they_are_listed(void **state) {
  Arena *arena = *state;
  const char *text = "p ds 1000000 1\n1000000 7\n";
  Description *description;
  assert_ok(dimsat_family(arena->run, "neighbourhoods", &description));
  assert_ok(arena_defer(arena, free_description, description));
  assert_ok(dimsat_set(description, "edges",
                       file_write(arena, folder_new(arena), "a.gr", text, strlen(text))));
  assert_int_equal(description_points(description), 1000000);
  assert_int_equal(description->parameters.edges.at[0].from, 999999);
  assert_int_equal(description->domain.numbers[description->parameters.edges.at[0].to], 7);
  Class *cls;
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_TOO_LARGE);
}

static void bad_arguments_are_refused(void **state) {
  Arena *arena = *state;
  Run *run = arena->run;
  const char *path = file_write(arena, folder_new(arena), "a.csv", "0,1\n1,1", strlen("0,1\n1,1"));
  Description *description;
  Class *cls;
  assert_int_equal(dimsat_read(NULL, path, &description), DIMSAT_INVALID);
  assert_int_equal(dimsat_read(run, NULL, &description), DIMSAT_INVALID);
  assert_int_equal(dimsat_read(run, path, NULL), DIMSAT_INVALID);
  assert_int_equal(dimsat_family(run, NULL, &description), DIMSAT_INVALID);
  assert_int_equal(dimsat_set(NULL, "n", "1"), DIMSAT_INVALID);
  assert_int_equal(dimsat_list(NULL, &cls), DIMSAT_INVALID);
  assert_int_equal(dimsat_read_with(run, path, &(DimsatReading){.header = "perhaps"}, &description),
                   DIMSAT_INVALID);
  assert_null(description);

  assert_ok(dimsat_read_with(run, path, &(DimsatReading){.header = "no"}, &description));
  assert_ok(arena_defer(arena, free_description, description));
  assert_int_equal(dimsat_set(description, "n", NULL), DIMSAT_INVALID);
  assert_int_equal(dimsat_set(description, "header", "yes"), DIMSAT_INVALID);
  assert_int_equal(dimsat_set(description, "edges", path), DIMSAT_INVALID);
  assert_int_equal(dimsat_list(description, NULL), DIMSAT_INVALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(one_class_however_it_is_saved),    TEST(common_mistakes_get_file_line_and_cause),
      TEST(class_files_mean_what_they_say),   TEST(doubtful_class_files_are_refused),
      TEST(matrix_files_mean_what_they_say),  TEST(doubtful_matrix_files_are_refused),
      TEST(texts_keep_their_lines),           TEST(yaml_means_the_same_in_utf8_and_utf16),
      TEST(rows_may_be_as_wide_as_the_limit), TEST(large_graphs_stay_sparse_until_they_are_listed),
      TEST(bad_arguments_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
