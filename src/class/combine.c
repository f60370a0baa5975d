/* Products, sums and unions of classes. Each operand's rows are first moved to their place in the
 * joint domain, with 0 elsewhere. A sum is then their union, and a product has their ORs. */
#include "class/listing.h"

#include "base/names.h"

typedef struct {
  Arena kept, scratch; /* the class takes over the first */
  DimsatCombination how;
  const Class *const *operands;
  size_t count;
  size_t points;
} Combining;

/* H, whose first rows are C. */
typedef struct {
  Listing listing;
  size_t targets;
} ListedPair;

static Status check_same_domain(Combining *combining, size_t operand) {
  Arena *scratch = &combining->scratch;
  const Class *first = combining->operands[0];
  const Class *cls = combining->operands[operand];
  if (cls->points != first->points)
    return run_fail(scratch->run, DIMSAT_INVALID,
                    "a union needs one domain, but class 1 has %zu points and class %zu has %zu",
                    first->points, operand + 1, cls->points);
  for (size_t x = 0; x < cls->points; x++) {
    const char *expected = class_point_name(scratch, first, x);
    const char *name = class_point_name(scratch, cls, x);
    if (!expected || !name) return DIMSAT_NO_MEMORY;
    if (strcmp(name, expected) != 0)
      return run_fail(scratch->run, DIMSAT_INVALID,
                      "a union needs one domain, but class %zu has \"%s\" where class 1 has \"%s\"",
                      operand + 1, excerpt(name).text, excerpt(expected).text);
  }
  return DIMSAT_OK;
}

/* Also sets the number of points. */
static Status check_operands(Combining *combining) {
  Run *run = combining->scratch.run;
  double points = 0;
  double least_concepts = 1;
  for (size_t i = 0; i < combining->count; i++) {
    const Class *cls = combining->operands[i];
    double concepts = (double)cls->hypotheses.count;
    if (cls->all_hypotheses)
      return run_fail(run, DIMSAT_INVALID, "class %zu has \"hypotheses: all\", which is no list",
                      i + 1);
    if (combining->how == DIMSAT_UNION) TRY(check_same_domain(combining, i));
    if (combining->how != DIMSAT_UNION || !i) points += (double)cls->points;
    if (combining->how == DIMSAT_PRODUCT) least_concepts *= concepts;
    /* The parts of a sum share at most the empty concept. */
    if (combining->how == DIMSAT_SUM) least_concepts += concepts - 1;
  }
  combining->points = (size_t)points;
  return class_check_limits(run, points, least_concepts);
}

static Status place_rows(Combining *combining, const Rows *rows, size_t first_point, Rows *out) {
  TRY(rows_new(&combining->scratch, combining->points, rows->count, out));
  for (size_t i = 0; i < rows->count; i++) {
    TRY(pace_step(combining->scratch.run, i, rows->width));
    FOR_EACH_BIT (x, rows_at(rows, i), rows->words) bit_set(rows_at(out, i), first_point + x);
  }
  return DIMSAT_OK;
}

/* Of every operand, the targets or else the further hypotheses. */
static Status add_parts(Combining *combining, bool of_targets, Listing *listing) {
  size_t first_point = 0;
  for (size_t i = 0; i < combining->count; i++) {
    const Class *cls = combining->operands[i];
    size_t targets = cls->targets.count;
    Rows further = rows_slice(&cls->hypotheses, targets, cls->hypotheses.count - targets);
    Rows placed;
    TRY(place_rows(combining, of_targets ? &cls->targets : &further, first_point, &placed));
    for (size_t row = 0; row < placed.count; row++)
      TRY(listing_queue(listing, rows_at(&placed, row)));
    arena_release(&combining->scratch, placed.bits);
    if (combining->how == DIMSAT_SUM) first_point += cls->points;
  }
  return listing_flush(listing);
}

static Status list_union(Combining *combining, ListedPair *out) {
  TRY(add_parts(combining, true, &out->listing));
  out->targets = listing_count(&out->listing);
  return add_parts(combining, false, &out->listing);
}

static Status push_pairs(Listing *listing, Rows left, Rows right, Word *row) {
  for (size_t i = 0; i < left.count; i++)
    for (size_t j = 0; j < right.count; j++) {
      for (size_t w = 0; w < left.words; w++) row[w] = rows_at(&left, i)[w] | rows_at(&right, j)[w];
      TRY(listing_push(listing, row));
    }
  return DIMSAT_OK;
}

/* H x H' = C x C' + C x (H' - C') + (H - C) x H'. */
static Status multiply(ListedPair *product, const Rows *factor, size_t factor_targets, Word *row) {
  Rows old = product->listing.set.rows;
  Rows old_targets = rows_slice(&old, 0, product->targets);
  Rows old_further = rows_slice(&old, product->targets, old.count - product->targets);
  Rows further = rows_slice(factor, factor_targets, factor->count - factor_targets);
  Listing *listing = &product->listing;
  *listing = listing_empty(listing->arena, old.width, false);
  TRY(rows_reserve(listing->arena, &listing->set.rows, old.count * factor->count));
  TRY(push_pairs(listing, old_targets, rows_slice(factor, 0, factor_targets), row));
  product->targets = listing_count(listing);
  TRY(push_pairs(listing, old_targets, further, row));
  TRY(push_pairs(listing, old_further, *factor, row));
  arena_release(listing->arena, old.bits);
  return DIMSAT_OK;
}

static Status list_product(Combining *combining, ListedPair *out) {
  Word *row = NEW(&combining->scratch, Word, words_for(combining->points));
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(listing_push(&out->listing, row)); /* the product of no classes */
  out->targets = 1;
  size_t first_point = 0;
  for (size_t i = 0; i < combining->count; i++) {
    const Class *cls = combining->operands[i];
    Rows placed;
    TRY(place_rows(combining, &cls->hypotheses, first_point, &placed));
    TRY(multiply(out, &placed, cls->targets.count, row));
    arena_release(&combining->scratch, placed.bits);
    first_point += cls->points;
  }
  return DIMSAT_OK;
}

/* Marks, by their index in `seen`, the names that two operands have. */
static Status find_clashes(Combining *combining, Names *seen, Word *clashes) {
  for (size_t i = 0; i < combining->count; i++)
    for (size_t x = 0; x < combining->operands[i]->points; x++) {
      const char *name = class_point_name(&combining->scratch, combining->operands[i], x);
      if (!name) return DIMSAT_NO_MEMORY;
      size_t known = seen->list.count;
      size_t index;
      TRY(names_add(&combining->scratch, seen, name, &index));
      if (index < known) bit_set(clashes, index);
    }
  return DIMSAT_OK;
}

static Status number_clashes(Combining *combining, const Names *seen, const Word *clashes,
                             Names *out) {
  Arena *scratch = &combining->scratch;
  *out = (Names){0};
  for (size_t i = 0; i < combining->count; i++)
    for (size_t x = 0; x < combining->operands[i]->points; x++) {
      const char *name = class_point_name(scratch, combining->operands[i], x);
      if (name && bit_get(clashes, names_find(seen, name)))
        name = arena_print(scratch, "%zu.%s", i + 1, name);
      if (!name) return DIMSAT_NO_MEMORY;
      size_t index;
      TRY(names_add(&combining->kept, out, name, &index));
    }
  return DIMSAT_OK;
}

/* "2.a" may be a name already, as in a product of products. Every point then gets its number. */
static Status name_side_by_side(Combining *combining, const char ***out) {
  Word *clashes = NEW(&combining->scratch, Word, words_for(combining->points));
  if (!clashes) return DIMSAT_NO_MEMORY;
  Names seen = {0};
  Names names;
  TRY(find_clashes(combining, &seen, clashes));
  TRY(number_clashes(combining, &seen, clashes, &names));
  if (names.list.count < combining->points) {
    bits_fill(clashes, combining->points);
    TRY(number_clashes(combining, &seen, clashes, &names));
  }
  assert(names.list.count == combining->points);
  *out = names.list.at;
  return DIMSAT_OK;
}

static Status combine(Combining *combining, Class **out) {
  TRY(check_operands(combining));
  const char **point_names;
  if (combining->how == DIMSAT_UNION)
    TRY(class_copy_point_names(&combining->kept, combining->operands[0], &point_names));
  else
    TRY(name_side_by_side(combining, &point_names));
  ListedPair pair = {.listing = listing_empty(&combining->kept, combining->points, false)};
  TRY(combining->how == DIMSAT_PRODUCT ? list_product(combining, &pair)
                                       : list_union(combining, &pair));
  TRY(listing_to_class(&pair.listing, pair.targets, out));
  (*out)->point_names = point_names;
  return DIMSAT_OK;
}

Status dimsat_class_combine(Run *run, DimsatCombination how, const Class *const *operands,
                            size_t count, Class **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, operands && count > 0 && out);
  REQUIRE(run, how == DIMSAT_PRODUCT || how == DIMSAT_SUM || how == DIMSAT_UNION);
  for (size_t i = 0; i < count; i++) REQUIRE(run, operands[i]);
  Combining combining = {.kept = arena_open(run),
                         .scratch = arena_open(run),
                         .how = how,
                         .operands = operands,
                         .count = count};
  Status status = combine(&combining, out);
  arena_close(&combining.scratch);
  arena_close(&combining.kept);
  return status;
}
