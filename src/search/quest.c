#include "search/quest.h"

#include "search/hitting.h"

typedef enum { SPH, EXACT_SPH, SDIM, CDIM } Kind;
typedef struct {
  Arena arena;
  Quest *quest;
  Kind kind;
  Hitter *hitter;
  Sample sample, certificate;
  Word *flips;
} Plain;

static Status record(Plain *p, size_t value) {
  p->quest->best = value;
  sample_from_row(p->certificate, p->sample.labels, p->flips, p->quest->cls->words);
  return p->quest->improve(p->quest->context, p->sample, p->certificate);
}

static Status grow(Plain *p, size_t point, size_t breadth) {
  Quest *quest = p->quest;
  const Class *cls = quest->cls;
  if (quest->best >= quest->ceiling) return DIMSAT_OK;
  TRY(run_poll(p->arena.run));
  bool outside = !class_h_fits(cls, p->sample);
  if (p->kind <= EXACT_SPH) {
    rows_fit_flips(&cls->targets, p->sample, p->flips);
    if (bits_count(p->flips, cls->words) < breadth) return DIMSAT_OK;
    if (outside)
      return breadth > quest->best && (p->kind == SPH || breadth == quest->ceiling)
                 ? record(p, breadth)
                 : DIMSAT_OK;
    if (breadth + cls->points - point <= quest->best) return DIMSAT_OK;
  } else {
    size_t size;
    hitter_clear(p->hitter);
    TRY(hitter_add_disagreements(p->hitter, &cls->targets, p->sample, NONE));
    TRY(hitter_smallest(p->hitter, quest->best, p->flips, &size));
    if (size <= quest->best) return DIMSAT_OK;
    if (outside && (p->kind == SDIM || point == cls->points)) return record(p, size);
  }
  for (size_t x = point; x < (p->kind == CDIM ? MIN(point + 1, cls->points) : cls->points); x++)
    for (size_t b = 0; b < 2; b++) {
      sample_add(p->sample, example_of(x, b));
      TRY(grow(p, x + 1, breadth + 1));
      sample_remove(p->sample, x);
    }
  return DIMSAT_OK;
}

static Status start(Run *run, Quest *quest, Kind kind) {
  Plain p = {.arena = arena_open(run), .quest = quest, .kind = kind};
  size_t points = quest->cls->points;
  quest->split_hash = 1;
  p.flips = NEW(&p.arena, Word, quest->cls->words);
  Status status = !p.flips || hitter_new(&p.arena, points, &p.hitter) ||
                          sample_new(&p.arena, points, &p.sample) ||
                          sample_new(&p.arena, points, &p.certificate)
                      ? DIMSAT_NO_MEMORY
                      : grow(&p, 0, 0);
  arena_close(&p.arena);
  return status;
}

Status quest_sph(Run *run, Quest *quest) { return start(run, quest, SPH); }
Status quest_sphere_of_size(Run *run, Quest *quest) { return start(run, quest, EXACT_SPH); }
Status quest_sdim(Run *run, Quest *quest) { return start(run, quest, SDIM); }
Status quest_cdim(Run *run, Quest *quest) { return start(run, quest, CDIM); }
