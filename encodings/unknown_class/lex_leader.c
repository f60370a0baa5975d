/* Each comparison stops after a few rows. That only makes it weaker, so it stays sound. */
#include "encodings/unknown_class/lex_leader.h"

#include "base/tuning/hunt.h"
#include "encodings/symmetry.h"

/* Exchanges the points x and y, which may be the same, and then flips some labels. */
typedef struct {
  size_t x, y;
  Word flips;
} ShortMap;

static Word image_of(ShortMap map, Word row) {
  bool labels_differ = bit_get(&row, map.x) != bit_get(&row, map.y);
  if (labels_differ) row ^= word_bit(map.x) | word_bit(map.y);
  return row ^ map.flips;
}

static void at_least_its_image(Cnf *cnf, const Literal *members, Word rows, ShortMap map) {
  Literal own[LEX_LEADER_ROWS], image[LEX_LEADER_ROWS];
  size_t count = 0;
  for (Word row = 0; row < rows && count < LEX_LEADER_ROWS; row++) {
    Word moved = image_of(map, row);
    if (moved == row) continue;
    own[count] = members[row];
    image[count] = members[moved];
    count++;
  }
  lex_at_most(cnf, LITERAL_TRUE, image, own, count);
}

void require_lex_leader(Cnf *cnf, const Literal *members, size_t points, bool with_flips) {
  Word rows = word_bit(points);
  if (with_flips) {
    CLAUSE(cnf, members[0]); /* flips can take any member to row 0 */
    for (Word flips = 1; flips < rows; flips++)
      if (word_count(flips) <= 2)
        at_least_its_image(cnf, members, rows, (ShortMap){.flips = flips});
  }
  for (size_t x = 0; x < points; x++)
    for (size_t y = 0; y < x; y++) {
      ShortMap map = {.x = x, .y = y};
      at_least_its_image(cnf, members, rows, map);
      map.flips = word_bit(x) | word_bit(y);
      if (with_flips) at_least_its_image(cnf, members, rows, map);
    }
}
