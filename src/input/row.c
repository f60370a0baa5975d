#include "input/row.h"

#define SEPARATORS " \t,;"

/* `word` is lower-case letters. */
INLINE bool is_word(const char *text, size_t length, const char *word) {
  if (length != strlen(word)) return false;
  int differ = 0;
  for (size_t i = 0; i < strlen(word); i++) differ |= (text[i] | 0x20) ^ word[i];
  return !differ;
}

static const char *skip_zeros(const char *at, const char *end) {
  while (end - at >= 8 && !memcmp(at, "00000000", 8)) at += 8;
  while (at < end && *at == '0') at++;
  return at;
}

Label label_of(const char *text, size_t length) {
  const char *at = text, *end = text + length;
  if (at < end && (*at == '+' || *at == '-')) at++;
  if (at == end || (*at != '0' && *at != '1'))
    return is_word(text, length, "true")    ? LABEL_ONE
           : is_word(text, length, "false") ? LABEL_ZERO
                                            : NOT_A_LABEL;
  Label label = *at++ == '0' ? LABEL_ZERO : *text == '-' ? LABEL_MINUS : LABEL_ONE;
  if (at < end && *at == '.') at = skip_zeros(at + 1, end);
  if (end - at >= 2 && (*at == 'e' || *at == 'E') && end[-1] == '0')
    at = skip_zeros(at + 1 + (at[1] == '+' || at[1] == '-'), end);
  return at == end ? label : NOT_A_LABEL;
}

bool is_joined_bits(const char *text) { return *text && !text[strspn(text, "01")]; }

INLINE void put_label(RowReader *reader, Label label) {
  size_t x = reader->labels++;
  Word *word = &reader->row[x / WORD_BITS];
  *word = (x % WORD_BITS ? *word : 0) | (Word)(label == LABEL_ONE) << x % WORD_BITS;
  reader->kinds |= 1U << label;
}

Status row_add_label(RowReader *reader, Label label) {
  if (reader->labels == MAX_POINTS)
    return class_check_limits(reader->listing->arena->run, MAX_POINTS + 1, 1);
  put_label(reader, label);
  return DIMSAT_OK;
}

INLINE bool put_text(RowReader *reader, const char *text, size_t length) {
  Label label = length == 1 && (*text | 1) == '1' ? (Label)(*text - '0') : label_of(text, length);
  if (label != NOT_A_LABEL) put_label(reader, label);
  return label != NOT_A_LABEL;
}

bool row_from_label(RowReader *reader, const char *text, size_t length) {
  return reader->labels < MAX_POINTS && put_text(reader, text, length);
}

/* Up to 64 characters. One product gathers the low bits of eight bytes. */
INLINE Word pack_bits(const unsigned char *text, size_t length, Word *strays) {
  const Word low_bits = 0x0101010101010101;
  Word bits = 0;
  size_t i = 0;
  for (; i + 8 <= length; i += 8) {
    Word bytes = 0;
#pragma GCC unroll 8
    for (size_t b = 0; b < 8; b++) bytes |= (Word)text[i + b] << 8 * b;
    bytes ^= '0' * low_bits;
    *strays |= bytes & ~low_bits;
    bits |= bytes * 0x0102040810204080 >> 56 << i;
  }
  for (; i < length; i++) {
    *strays |= (text[i] ^ '0') >> 1;
    bits |= (Word)(text[i] & 1) << i;
  }
  return bits;
}

bool row_from_bits(RowReader *reader, const char *text, size_t length) {
  if (!length || length > MAX_POINTS) return false;
  Word strays = 0;
  for (size_t x = 0; x < length && !strays; x += WORD_BITS)
    reader->row[x / WORD_BITS] =
        pack_bits((const unsigned char *)text + x, MIN(WORD_BITS, length - x), &strays);
  if (strays) return false;
  reader->labels = length;
  if (!(reader->kinds & 1U << LABEL_ZERO) && memchr(text, '0', length))
    reader->kinds |= 1U << LABEL_ZERO;
  return true;
}

INLINE bool ends_label(char c) { return c <= ' ' || c == ',' || c == ';'; }

/* Besides spaces, every gap holds one comma, or one semicolon, or neither: a mix might be decimal
 * commas. Any of them may follow the last label. */
static bool put_labels(RowReader *reader, const char *at) {
  for (unsigned earlier_marks = 0; reader->labels < MAX_POINTS;) {
    size_t length = *at && ends_label(at[1]) ? 1 : strcspn(at, SEPARATORS);
    if (!put_text(reader, at, length)) return false;
    size_t marks = 0;
    for (at += length; *at == ' ' || *at == '\t' || *at == ',' || *at == ';'; at++)
      marks += *at > ' ' ? (size_t)*at : 0;
    if (!*at) return true;
    if (marks > ';' || (reader->labels > 1 && marks != earlier_marks)) return false;
    earlier_marks = (unsigned)marks;
  }
  return false;
}

bool row_from_text(RowReader *reader, const char *text, size_t length) {
  if (row_from_bits(reader, text, length)) return true;
  unsigned kinds = reader->kinds;
  if (put_labels(reader, text)) return true;
  reader->labels = 0;
  reader->kinds = kinds;
  return false;
}

Status row_refuse(const RowReader *reader, const char *text) {
  Run *run = reader->listing->arena->run;
  size_t labels = 0, groups = 0;
  for (const char *at = text + strspn(text, SEPARATORS); *at; at += strspn(at, SEPARATORS)) {
    size_t length = strcspn(at, SEPARATORS);
    bool single = label_of(at, length) != NOT_A_LABEL;
    if (!single && strspn(at, "01*.") == length && strcspn(at, "*") < length)
      return run_fail(run, DIMSAT_INVALID,
                      "\"%s\" is not a row: a concept labels every point; \"*\" belongs in samples",
                      excerpt(text).text);
    if (!single && strspn(at, "01") < length) {
      char cell[sizeof(Excerpt) + 8];
      snprintf(cell, sizeof cell, "%.*s", (int)MIN(length, sizeof cell), at);
      return run_fail(run, DIMSAT_INVALID, "\"%s\" is not a row: \"%s\" is not a label",
                      excerpt(text).text, excerpt(cell).text);
    }
    labels += single ? 1 : length;
    groups += !single;
    at += length;
  }
  TRY(class_check_limits(run, (double)labels, 1));
  if (!groups)
    return run_fail(run, DIMSAT_INVALID,
                    "\"%s\" is not a row: a label is missing, or the separators differ",
                    excerpt(text).text);
  return run_fail(run, DIMSAT_INVALID,
                  "the row \"%s\" has %zu labels in groups; join them all or set them all apart, "
                  "and give each row a line or a \"-\" of its own",
                  excerpt(text).text, labels);
}

static Status check_row(const RowReader *reader, long size) {
  const Listing *listing = reader->listing;
  Run *run = listing->arena->run;
  if (!reader->labels) return run_fail(run, DIMSAT_INVALID, "a row has no labels");
  if (reader->labels != listing->set.rows.width)
    return run_fail(run, DIMSAT_INVALID, "row %zu has %zu label%s, the others %zu", reader->count,
                    reader->labels, reader->labels == 1 ? "" : "s", listing->set.rows.width);
  if (reader->kinds >> LABEL_ZERO & reader->kinds >> LABEL_MINUS & 1)
    return run_fail(run, DIMSAT_INVALID, "the labels mix -1 with 0; use 0 and 1, or -1 and +1");
  if (listing->sized != (size != UNSET))
    return run_fail(run, DIMSAT_INVALID, "only some concepts have a size; give all or none");
  return DIMSAT_OK;
}

Status row_end(RowReader *reader, const char *name, long size) {
  Listing *listing = reader->listing;
  if (!reader->count++) *listing = listing_empty(listing->arena, reader->labels, size != UNSET);
  TRY(check_row(reader, size));
  reader->labels = 0;
  if (!name && size == UNSET) return listing_queue(listing, reader->row);
  size_t index;
  TRY(listing_flush(listing));
  listing->size = (uint32_t)size;
  TRY(listing_add(listing, reader->row, &index));
  if (!name || listing_name(listing, index)) return DIMSAT_OK;
  TRY(text_check(listing->arena->run, name));
  name = text_keep(listing->arena, &reader->names, name);
  return name ? listing_set_name(listing, index, name) : DIMSAT_NO_MEMORY;
}

Status row_finish(RowReader *reader, const char *path) {
  TRY(listing_flush(reader->listing));
  listing_drop_index(reader->listing);
  size_t repeats = reader->count - listing_count(reader->listing);
  if (path && repeats)
    run_note(reader->listing->arena->run, "%s: %zu repeated concept%s once", path, repeats,
             repeats == 1 ? " counts" : "s count");
  return DIMSAT_OK;
}
