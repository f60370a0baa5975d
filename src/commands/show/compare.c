/* Whether two classes are isomorphic, as data and as a report. */
#include "class/isomorphism.h"
#include "commands/report/class_file.h"

static DimsatExample image_of_point(const Example *map, size_t x) {
  Example image = map[example_of(x, false)];
  size_t y = example_point(image);
  return (DimsatExample){.point = y, .label = image != example_of(y, false)};
}

Status dimsat_isomorphic(Run *run, const Class *a, const Class *b, bool flips, bool *isomorphic,
                         DimsatExample *images) {
  if (isomorphic) *isomorphic = false;
  REQUIRE(run, a && b && isomorphic);
  Arena arena = arena_open(run);
  const Example *map;
  Status status = class_isomorphism(&arena, a, b, flips, &map);
  *isomorphic = map != NULL;
  for (size_t x = 0; map && images && x < a->points; x++) images[x] = image_of_point(map, x);
  arena_close(&arena);
  return status;
}

static json_t *map_data(Report *report, const Class *to, const Example *map) {
  json_t *images = json_array();
  for (size_t x = 0; x < to->points; x++) {
    DimsatExample image = image_of_point(map, x);
    const char *name =
        report_checked(report, class_point_name(report_arena(report), to, image.point));
    report_append(report, images,
                  json_string(report_text(report, "%s%s", image.label ? "~" : "", name)));
  }
  return images;
}

static void add_comparison(Report *report, const Class *to, const Example *map,
                           bool without_flips) {
  json_t *data = report_data(report);
  report_put(report, data, "isomorphic", json_boolean(map));
  report_put(report, data, "isomorphic_without_flips", json_boolean(without_flips));
  json_t *images = report_put(report, data, "map", map ? map_data(report, to, map) : json_null());
  const char *map_text = map ? class_file_value_text(report, images) : "";
  report_print(report, "isomorphic: %s\n", map ? "yes" : "no");
  report_print(report, "isomorphic without flips: %s\n", without_flips ? "yes" : "no");
  if (map) report_print(report, "map: %s\n", map_text);

  report_text_cell(report, "isomorphic");
  report_text_cell(report, "isomorphic_without_flips");
  report_text_cell(report, "map");
  report_end_row(report);
  report_text_cell(report, "%s", map ? "yes" : "no");
  report_text_cell(report, "%s", without_flips ? "yes" : "no");
  report_text_cell(report, "%s", map_text);
  report_end_row(report);
}

static Status compare(Arena *arena, const Class *a, const Class *b, Report **out) {
  const Example *map;
  TRY(class_isomorphism(arena, a, b, false, &map));
  bool without_flips = map != NULL;
  if (!map) TRY(class_isomorphism(arena, a, b, true, &map));
  Report *report;
  TRY(report_new(arena->run, &report));
  add_comparison(report, b, map, without_flips);
  return report_hand_over(report, DIMSAT_OK, out);
}

Status dimsat_compare(Run *run, const Class *a, const Class *b, Report **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, a && b && out);
  Arena arena = arena_open(run);
  Status status = compare(&arena, a, b, out);
  arena_close(&arena);
  return status;
}
