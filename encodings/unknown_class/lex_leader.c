/* Each comparison stops after a few samples. That only makes it weaker, so it stays sound. */
#include "encodings/unknown_class/lex_leader.h"

#include "base/tuning/unknown_class.h"
#include "encodings/symmetry.h"

/* Exchanges the points x and y, which may be the same, and then flips some labels. */
typedef struct {
  size_t x, y;
  Word flips;
} ShortMap;

static Word exchanged(ShortMap map, Word set) {
  bool differ = bit_get(&set, map.x) != bit_get(&set, map.y);
  return differ ? set ^ word_bit(map.x) ^ word_bit(map.y) : set;
}

static Subcube image_of(ShortMap map, Subcube subcube) {
  Word support = exchanged(map, subcube.support);
  return (Subcube){.support = support,
                   .labels = (exchanged(map, subcube.labels) ^ map.flips) & support};
}

static bool comes_before(Subcube a, Subcube b) {
  return a.support == b.support ? a.labels < b.labels : a.support < b.support;
}

/* Each map is its own inverse, so a sample that comes after its image has been compared with it. */
static void at_least_its_image(SubcubeVariables *cls, size_t breadth, ShortMap map) {
  Literal own[LEX_LEADER_SAMPLES], image[LEX_LEADER_SAMPLES];
  size_t count = 0;
  Subcube subcube = subcube_first(cls, breadth);
  do {
    Subcube moved = image_of(map, subcube);
    if (!comes_before(subcube, moved)) continue;
    own[count] = subcube_has_one(cls, subcube);
    image[count] = subcube_has_one(cls, moved);
    count++;
  } while (count < LEX_LEADER_SAMPLES && subcube_next(cls, &subcube));
  lex_at_most(cls->cnf, LITERAL_TRUE, image, own, count);
}

void require_lex_leader(SubcubeVariables *cls, size_t breadth, bool with_flips) {
  if (with_flips) {
    Literal fits_first = subcube_has_one(cls, subcube_first(cls, breadth));
    CLAUSE(cls->cnf, fits_first); /* flips can take any member to row 0 */
    for (Word flips = 1; flips < cls->rows; flips++)
      if (word_count(flips) <= 2) at_least_its_image(cls, breadth, (ShortMap){.flips = flips});
  }
  for (size_t x = 0; x < cls->points; x++)
    for (size_t y = 0; y < x; y++) {
      ShortMap map = {.x = x, .y = y};
      at_least_its_image(cls, breadth, map);
      map.flips = word_bit(x) | word_bit(y);
      if (with_flips) at_least_its_image(cls, breadth, map);
    }
}
