#include "search/row_filter.h"

Status column_major_reserve(Arena *arena, ColumnMajor *planes, size_t more) {
  if (planes->bits && planes->count + more <= planes->capacity) return DIMSAT_OK;
  ColumnMajor larger = *planes;
  larger.capacity = MAX(planes->count + more, planes->capacity + planes->capacity / 2 + 16);
  larger.bits = arena_resize(arena, NULL, larger.capacity, planes->words * sizeof(Word));
  if (!larger.bits) return DIMSAT_NO_MEMORY;
  for (size_t w = 0; planes->bits && w < planes->words; w++)
    bits_copy(column_major_at(&larger, 0, w), column_major_at(planes, 0, w), planes->count);
  arena_release(arena, planes->bits);
  *planes = larger;
  return DIMSAT_OK;
}

Status column_major_from_rows(Arena *arena, const Rows *rows, ColumnMajor *out) {
  *out = (ColumnMajor){.words = rows->words};
  TRY(column_major_reserve(arena, out, rows->count));
  for (size_t i = 0; i < rows->count; i++)
    for (size_t w = 0; w < rows->words; w++) *column_major_at(out, i, w) = rows_at(rows, i)[w];
  out->count = rows->count;
  return DIMSAT_OK;
}

/* Rows go in chunks: first which to keep, then a pass over each word. */
enum { CHUNK = 512 };

/* A blocked certificate takes twice the words of a row. */
#define BY_SIEVE_WIDTH(words, function, ...)                                                       \
  ((words) == 4 ? function(__VA_ARGS__, 4) : BY_WIDTH(words, function, __VA_ARGS__))

typedef struct {
  const Word *plane;
  Word mask, value;
} Requirement;

INLINE Requirement requirement(const RowFilter *filter, const ColumnMajor *from) {
  if (filter->required == NO_EXAMPLE) return (Requirement){from->bits, 0, 0};
  size_t point = example_point(filter->required);
  return (Requirement){column_major_at(from, 0, point / WORD_BITS), word_bit(point),
                       example_label(filter->required) ? word_bit(point) : 0};
}

INLINE size_t plain_chunk(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                          ColumnMajor *to, size_t words) {
  Requirement required = requirement(filter, from);
  uint32_t picks[CHUNK];
  size_t having = 0, kept = 0, fewest = filter->fewest;
  for (size_t i = begin; i < end; i++) {
    picks[having] = (uint32_t)(i - begin);
    having += (required.plane[i] & required.mask) == required.value;
  }
  /* NOLINTBEGIN(clang-analyzer-core.*): it does not see that `having` grows by at most 1 a row */
  for (size_t i = 0; i < having; i++) {
    size_t count = 0;
    for (size_t w = 0; w < words; w++) {
      Word row = *column_major_at(from, begin + picks[i], w);
      count += word_count((row & filter->counted[1][w]) | (~row & filter->counted[0][w]));
    }
    bool keep = (count >= filter->least) & (count <= filter->most);
    fewest = MIN(fewest, count | ((size_t)keep - 1));
    picks[kept] = picks[i];
    kept += keep;
  }
  filter->fewest = fewest;
  for (size_t w = 0; (to || filter->seen[0]) && w < from->words; w++) {
    const Word *plane = column_major_at(from, begin, w);
    Word any = 0, all = ~(Word)0, spare[CHUNK],
         *out = to ? column_major_at(to, to->count, w) : spare;
    for (size_t i = 0; i < kept; i++) {
      Word row = out[i] = plane[picks[i]];
      any |= row, all &= row;
    }
    if (filter->seen[0] && w < words) filter->seen[0][w] |= ~all, filter->seen[1][w] |= any;
  }
  /* NOLINTEND(clang-analyzer-core.*) */
  if (to) to->count += kept;
  return kept;
}

HOT size_t filter_rows_plainly(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                               ColumnMajor *to) {
  size_t kept = 0;
  for (; begin < end; begin += CHUNK)
    kept += BY_SIEVE_WIDTH(filter->words, plain_chunk, filter, from, begin, MIN(end, begin + CHUNK),
                           to);
  return kept;
}

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx512f,avx512dq,avx512vpopcntdq,popcnt,bmi2")))
enum { LANES = 8, SELECT = 0xca /* the truth table of a ? b : c */ };

WIDE INLINE __m512i splat(Word word) { return _mm512_set1_epi64((long long)word); }
WIDE INLINE __mmask8 first_lanes(size_t count) {
  return (__mmask8)_bzhi_u32(0xff, (unsigned)count);
}

WIDE INLINE size_t wide_chunk(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                              ColumnMajor *to, size_t words) {
  Requirement required = requirement(filter, from);
  __mmask8 keeps[CHUNK / LANES];
  __m512i fewest = splat(filter->fewest), least = splat(filter->least), most = splat(filter->most);
  size_t blocks = 0, kept = 0;
  for (size_t i = begin; i < end; i += LANES) {
    __mmask8 present = first_lanes(MIN(LANES, end - i));
    __m512i count = _mm512_setzero_si512();
    for (size_t w = 0; w < words; w++) {
      __m512i rows = _mm512_maskz_loadu_epi64(present, column_major_at(from, i, w));
      rows = _mm512_ternarylogic_epi64(rows, splat(filter->counted[1][w]),
                                       splat(filter->counted[0][w]), SELECT);
      count = _mm512_add_epi64(count, _mm512_popcnt_epi64(rows));
    }
    __m512i labels = _mm512_maskz_loadu_epi64(present, required.plane + i);
    __mmask8 keep = _mm512_mask_cmpeq_epi64_mask(
        present, _mm512_and_si512(labels, splat(required.mask)), splat(required.value));
    keep =
        _mm512_mask_cmple_epu64_mask(_mm512_mask_cmple_epu64_mask(keep, least, count), count, most);
    fewest = _mm512_mask_min_epu64(fewest, keep, fewest, count);
    kept += word_count(keeps[blocks++] = keep);
  }
  if (!kept) return 0;
  if (filter->fewest) filter->fewest = _mm512_reduce_min_epu64(fewest);
  for (size_t w = 0; (to || filter->seen[0]) && w < from->words; w++) {
    const Word *plane = column_major_at(from, begin, w);
    Word *out = to ? column_major_at(to, to->count, w) : NULL;
    __m512i any = _mm512_setzero_si512(), all = splat(~(Word)0);
    for (size_t b = 0; b < blocks; b++) {
      __m512i rows = _mm512_maskz_loadu_epi64(keeps[b], plane + b * LANES);
      any = _mm512_or_si512(any, rows);
      all = _mm512_mask_and_epi64(all, keeps[b], all, rows);
      if (!out) continue;
      size_t count = word_count(keeps[b]);
      _mm512_mask_storeu_epi64(out, first_lanes(count),
                               _mm512_maskz_compress_epi64(keeps[b], rows));
      out += count;
    }
    if (!filter->seen[0] || w >= words) continue;
    filter->seen[0][w] |= ~(Word)_mm512_reduce_and_epi64(all);
    filter->seen[1][w] |= (Word)_mm512_reduce_or_epi64(any);
  }
  if (to) to->count += kept;
  return kept;
}

WIDE static size_t filter_rows_widely(RowFilter *filter, const ColumnMajor *from, size_t begin,
                                      size_t end, ColumnMajor *to) {
  size_t kept = 0;
  for (; begin < end; begin += CHUNK)
    kept +=
        BY_SIEVE_WIDTH(filter->words, wide_chunk, filter, from, begin, MIN(end, begin + CHUNK), to);
  return kept;
}
#endif

size_t filter_rows(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                   ColumnMajor *to) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512dq"))
    return filter_rows_widely(filter, from, begin, end, to);
#endif
  return filter_rows_plainly(filter, from, begin, end, to);
}
