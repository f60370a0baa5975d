#include "input/words.h"
#include "tests/support/harness.h"
#include <stdlib.h>
#include <unistd.h>

static Status read_text(Arena *arena, const char *text, Words *out) {
  char path[] = "/tmp/dimsat-words-XXXXXX";
  int file = mkstemp(path);
  assert_int_equal(write(file, text, strlen(text)), strlen(text));
  close(file);
  Status status = words_read(arena, (WordSources){.path = path}, out);
  unlink(path);
  return status;
}

static void assert_words(Arena *arena, Words words, const char *expected) {
  const char *text = "";
  for (size_t i = 0; i < words.count; i++)
    text = arena_print(arena, "%s%c%s", text, words.at[i].label ? '+' : '-',
                       word_text(words.at[i].letters, words.length).text);
  assert_string_equal(text, expected);
}

static void assert_refused(Arena *arena, Status status, Status expected, const char *cause) {
  assert_int_equal(status, expected);
  if (!strstr(dimsat_message(arena->run), cause)) fail_msg("%s", dimsat_message(arena->run));
}

static void files_as_people_write_them(void **state) {
  static const char *const FILES[] = {
      "011 1\n100 0\n",
      "\xEF\xBB\xBF# two words\r\n\r\n  011\t1  \r\n100 0 # the last",
      "word,label\n\"011\",\"TRUE\"\n,\n\"100\",\"FALSE\"\n",
      "x1;x2;x3;y\n0;1;1;+1;\n1;0;0;-1;\n",
      "x1 x2 x3 y\n0.0e+00 1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00 0.0e+00\n",
      "Label,a,b,c\n1,0,1,1\n0,1,0,0\n",
      "label word\n1 011\n0 100\n",
      "011 +\n100 -\n011 +\n",
  };
  for (size_t i = 0; i < LENGTH(FILES); i++) {
    Words words;
    assert_ok(read_text(*state, FILES[i], &words));
    assert_words(*state, words, "+011-100");
  }
}

static void bad_files_get_line_and_cause(void **state) {
  static const char *const CASES[][2] = {
      {"011 1\n\n011 0\n", ":3: the word 011 has the label 0 here, but 1 on line 1"},
      {"011 1\n11 0\n", ":2: the word 11 has length 2, but the words before it have length 3"},
      {"011 1\n100\n", ":2: expected a word and its label, but the line has only"},
      {"011 l\n100 0\n", ":1: expected the label 0 or 1, not \"l\""},
      {"011 1\nword label\n", ":2: expected the label"},
      {"0*1 1\n", ":1: \"0*1\" is not a word of 0s and 1s"},
      {"01 10 1\n", ":1: expected one word"},
      {"01 0\n10 -1\n", ":2: the labels mix -1 with 0"},
      {"# nothing\n", "there is no labelled word"},
  };
  for (size_t i = 0; i < LENGTH(CASES); i++)
    assert_refused(*state, read_text(*state, CASES[i][0], &(Words){0}), DIMSAT_INVALID,
                   CASES[i][1]);
}

static void lists(void **state) {
  Arena *arena = *state;
  Words words;
  assert_ok(words_read(arena, (WordSources){.positive = "01, 11,", .negative = "00 00"}, &words));
  assert_words(arena, words, "+01+11-00");
  assert_refused(arena,
                 words_read(arena, (WordSources){.positive = "01", .negative = "01"}, &words),
                 DIMSAT_INVALID, "01 is given as both positive and negative");
  assert_refused(arena, words_read(arena, (WordSources){.positive = "01", .length = 3}, &words),
                 DIMSAT_INVALID, "has length 2, but n is 3");
}

static void the_longest_word_has_64_letters(void **state) {
  Arena *arena = *state;
  Words words;
  assert_ok(read_text(arena, arena_print(arena, "%064d 1", 1), &words));
  assert_int_equal(words.length, 64);
  assert_int_equal(words.at[0].letters, word_bit(63));
  assert_refused(arena, read_text(arena, arena_print(arena, "%065d 1", 1), &words),
                 DIMSAT_TOO_LARGE, "limit of 64");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(files_as_people_write_them),
                                     TEST(bad_files_get_line_and_cause), TEST(lists),
                                     TEST(the_longest_word_has_64_letters)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
