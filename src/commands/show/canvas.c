/* The colours differ in lightness too, so that a print in grey keeps 0 and 1 apart. */
#include "commands/show/canvas.h"

unsigned colour_code(Colour colour) {
  static const unsigned CODES[COLOUR_COUNT] = {
      [COLOUR_INK] = 0x1f2937,      [COLOUR_WHITE] = 0xffffff, [COLOUR_GREY] = 0x6b7280,
      [COLOUR_PALE] = 0xe8ebf0,     [COLOUR_DARK] = 0x334a6b,  [COLOUR_PALE_MARK] = 0xfdd9b0,
      [COLOUR_DARK_MARK] = 0xc2500a};
  return CODES[colour];
}

/* A letter of three or more bytes may be twice as wide. */
double text_width(const char *text, size_t longest) {
  size_t letters = 0, wide = 0;
  for (; text && *text && letters <= longest; text++) {
    letters += starts_letter(*text);
    wide += (unsigned char)*text >= 0xe0;
  }
  return LETTER_WIDTH * (double)(letters + wide);
}
