/* From a description to a class: bounds, `close_under`, `hypotheses`, and then `subdomain`. */
#include "input/description.h"

typedef struct {
  Arena kept, scratch; /* the class takes over the first */
  const Description *description;
  long m, M;
  Points points;
  Group group;
  Listing listing;
  size_t targets;
  TextPool names;
} Build;

static Status blame_class(const Build *build, Status status) {
  const KeyLines *lines = &build->description->lines;
  return description_blame(build->description, lines->n ? lines->n : lines->source, status);
}

static Status list_family(Build *build, Listing *listing) {
  Request request = description_request(build->description, build->M);
  return request_list(&request, listing);
}

static Status keep_name(Build *build, size_t index, const char *name) {
  if (!name || listing_name(&build->listing, index)) return DIMSAT_OK;
  name = text_keep(&build->kept, &build->names, name);
  return name ? listing_set_name(&build->listing, index, name) : DIMSAT_NO_MEMORY;
}

/* Adds the concepts whose size is above `low` and at most `high`, and their images. */
static Status take(Build *build, const Listing *source, long low, long high) {
  Listing *listing = &build->listing;
  size_t first = listing_count(listing);
  bool distinct = !first || !build->group.count;
  for (size_t i = 0; i < listing_count(source); i++) {
    listing->size = source->sized ? source->sizes.at[i] : 0;
    if (high != UNSET && ((long)listing->size <= low || (long)listing->size > high)) continue;
    size_t index = listing_count(listing);
    TRY(distinct ? listing_push(listing, listing_row(source, i))
                 : listing_add(listing, listing_row(source, i), &index));
    TRY(keep_name(build, index, listing_name(source, i)));
  }
  return listing_close(listing, &build->group, first);
}

static Status gather(Build *build) {
  const Description *d = build->description;
  Listing *listing = &build->listing, source = d->listed;
  if (d->family && !build->group.count) { /* in order already, so nothing is copied */
    TRY(list_family(build, listing));
    build->targets = listing_count(listing);
    while (build->m != UNSET && build->targets &&
           (long)listing->sizes.at[build->targets - 1] > build->m)
      build->targets--;
    return DIMSAT_OK;
  }
  if (d->family) {
    source = listing_empty(&build->scratch, build->points.count, listing->sized);
    TRY(list_family(build, &source));
    listing->sized = source.sized;
  }
  TRY(take(build, &source, UNSET, build->m));
  build->targets = listing_count(listing);
  return build->M > build->m ? take(build, &source, build->m, build->M) : DIMSAT_OK;
}

static Status add_hypotheses(Build *build, const Class *more) {
  Listing *listing = &build->listing;
  TRY(points_agree(build->kept.run, &build->points, &build->description->hypotheses->domain));
  listing->size = NO_SIZE;
  for (size_t i = 0; i < more->targets.count; i++) {
    size_t index;
    if (!more->concept_names) {
      TRY(listing_queue(listing, rows_at(&more->targets, i)));
      continue;
    }
    TRY(listing_add(listing, rows_at(&more->targets, i), &index));
    TRY(keep_name(build, index, more->concept_names[i]));
  }
  TRY(listing_flush(listing));
  return listing_close(listing, &build->group, build->targets);
}

static Status list_rows(Build *build) {
  const Description *d = build->description, *further = d->hypotheses;
  build->group = group_trivial(build->points.count);
  for (size_t i = 0; i < d->close_under.count; i++) {
    const MapText *map = &d->close_under.at[i];
    TRY(description_blame(
        d, map->text.line,
        permutation_resolve(&build->scratch, &build->points, map, &build->group)));
  }
  build->listing = listing_empty(&build->kept, build->points.count, description_has_sizes(d));
  TRY(blame_class(build, gather(build)));
  if (!build->targets)
    return DESCRIPTION_REFUSE(d, d->lines.m, "no concept has size <= %ld", build->m);
  if (!further) return DIMSAT_OK;
  Class *more;
  TRY(description_list(build->kept.run, further, further->m, UNSET, &more));
  Status status = add_hypotheses(build, more);
  dimsat_class_free(more);
  return description_blame(d, d->lines.hypotheses, status);
}

static Status make_class(Build *build, Class **out) {
  const Description *d = build->description;
  Listing *listing = &build->listing;
  listing_drop_index(listing);
  if (listing->names.count) TRY(listing_set_name(listing, listing_count(listing) - 1, NULL));
  const char *name = d->name ? text_keep(&build->kept, &build->names, d->name) : NULL;
  if (d->name && !name) return DIMSAT_NO_MEMORY;
  TRY(class_adopt(&build->kept, &listing->set.rows, build->targets, out));
  Class *cls = *out;
  cls->all_hypotheses = d->all_hypotheses;
  if (d->all_hypotheses) cls->hypotheses = cls->targets;
  cls->name = name;
  cls->point_names = build->points.names.list.at;
  cls->concept_names = listing->names.at;
  cls->sizes = listing->sizes.at;
  cls->m = build->m;
  cls->M = d->hypotheses || d->all_hypotheses ? UNSET : build->M;
  if (d->family) cls->n = (long)description_request(d, UNSET).n;
  if (d->family && d->family->shape == SHAPE_WORDS) cls->variables = (size_t)cls->n;
  return DIMSAT_OK;
}

static Status build_class(Build *build, Class **out) {
  const Description *d = build->description;
  TRY(description_domain(&build->kept, d, &build->points));
  Word *subdomain = NEW(&build->scratch, Word, words_for(build->points.count));
  if (!subdomain) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < d->subdomain.count; i++) {
    size_t point;
    Text name = d->subdomain.at[i];
    TRY(description_blame(d, name.line, points_find(d->run, &build->points, name.text, &point)));
    bit_set(subdomain, point);
  }
  TRY(list_rows(build));
  if (!d->subdomain.count) return make_class(build, out);
  Class *whole;
  TRY(make_class(build, &whole));
  Status status = class_restrict(build->scratch.run, whole, subdomain, out);
  dimsat_class_free(whole);
  return status;
}

Status description_list(Run *run, const Description *description, long m, long M, Class **out) {
  *out = NULL;
  TRY(description_check_domain(description));
  TRY(description_check_bounds(description, m, M));
  if (description->hypotheses) TRY(description_check(description->hypotheses));
  Build build = {.kept = arena_open(run),
                 .scratch = arena_open(run),
                 .description = description,
                 .m = m,
                 .M = M == UNSET ? m : M};
  Status status = build_class(&build, out);
  arena_close(&build.scratch);
  arena_close(&build.kept);
  return status;
}

Status dimsat_list(const Description *description, Class **out) {
  return description_list(description->run, description, description->m, description->M, out);
}
