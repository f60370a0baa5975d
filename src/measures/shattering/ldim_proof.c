/* One plain recursion serves both bounds: L(V) >= d just if some point has L >= d - 1 on both its
 * sides. Where it fails, it leaves a lemma that L(V) < d. */
#include "measures/shattering/ldim_proof.h"

#include "measures/queries/position.h"
#include "proof/lemmas.h"

typedef struct {
  Prover *prover;
  PositionMaker maker;
  GamePosition *positions; /* by the depth that is sought there */
  LemmaBook book;
} MistakeTreeSearch;

/* A tree of this depth has more leaves than that. */
static bool too_few(size_t targets, size_t depth) {
  return !(targets >> MIN(depth, WORD_BITS - 1));
}

static Status seek(MistakeTreeSearch *search, size_t depth, size_t *root, Lemma *lemma);

static Status enter_side(MistakeTreeSearch *search, size_t depth, Example example) {
  GamePosition *position = &search->positions[depth];
  TRY(prover_spend(search->prover, position->splits.count * position->targets.count));
  return position_after(&search->maker, position, example, &search->positions[depth - 1]);
}

/* If one side of the point has no tree of depth - 1, it cites the lemma that says so. */
static Status test_root(MistakeTreeSearch *search, size_t depth, GameSplit split, bool *is_root) {
  const Example smaller_first[] = {split.common ^ 1, split.common};
  *is_root = true;
  /* A side that is not empty has a tree of depth 0, and one with two targets has one of depth 1. */
  if (depth <= 2) return DIMSAT_OK;
  for (size_t side = 0; side < LENGTH(smaller_first) && *is_root; side++) {
    size_t below;
    Lemma lemma;
    TRY(enter_side(search, depth, smaller_first[side]));
    TRY(seek(search, depth - 1, &below, &lemma));
    *is_root = below != NONE;
    if (!*is_root) TRY(lemma_cite(&search->book, lemma));
  }
  return DIMSAT_OK;
}

/* Finds the root of a tree of this depth, which is above 0. If there is none, the root is NONE and
 * the lemma says so. */
static Status seek(MistakeTreeSearch *search, size_t depth, size_t *root, Lemma *lemma) {
  const GamePosition *position = &search->positions[depth];
  LemmaBook *book = &search->book;
  *root = NONE;
  *lemma = lemma_about(book, position->agreed);
  if (lemma->bound < depth) return DIMSAT_OK;
  size_t first_cited = book->cited.count;
  for (size_t i = position->splits.count; i--;) {
    GameSplit split = position->splits.at[i];
    if (too_few(split.minority, depth - 1)) break;
    bool is_root;
    TRY(test_root(search, depth, split, &is_root));
    if (!is_root) continue;
    *root = example_point(split.common);
    book->cited.count = first_cited;
    return DIMSAT_OK;
  }
  return lemma_state(book, position->agreed, depth - 1, first_cited, lemma);
}

/* `scribe` is the prover if the lemmas are to be written, and else NULL. */
static Status search_open(Prover *prover, Prover *scribe, size_t depth, MistakeTreeSearch *search) {
  Arena *arena = prover->arena;
  *search = (MistakeTreeSearch){.prover = prover, .positions = NEW(arena, GamePosition, depth + 1)};
  if (!search->positions) return DIMSAT_NO_MEMORY;
  Rows columns;
  TRY(rows_transpose(arena, &prover->cls->targets, &columns));
  TRY(position_maker_open(arena, columns, &search->maker));
  TRY(lemma_book_open(arena, prover->cls->points, scribe, &search->book));
  return position_of_all(&search->maker, &search->positions[depth]);
}

static Status write_tree(MistakeTreeSearch *search, size_t depth) {
  size_t root;
  Lemma lemma;
  TRY(seek(search, depth, &root, &lemma));
  if (root == NONE) return prover_disagree(search->prover, "no mistake tree of that depth");
  write_number(search->prover, root, '\n');
  for (int label = 0; depth > 1 && label < 2; label++) {
    TRY(enter_side(search, depth, example_of(root, label)));
    TRY(write_tree(search, depth - 1));
  }
  return DIMSAT_OK;
}

Status ldim_prove_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  (void)result;
  MistakeTreeSearch search;
  TRY(search_open(prover, NULL, bound, &search));
  return write_tree(&search, bound);
}

Status ldim_prove_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  (void)result;
  MistakeTreeSearch search;
  size_t root;
  Lemma lemma;
  /* No class has 2^64 targets, so a greater depth would get the same lemma. */
  size_t depth = MIN(bound + 1, WORD_BITS);
  TRY(search_open(prover, prover, depth, &search));
  TRY(seek(&search, depth, &root, &lemma));
  return root == NONE ? DIMSAT_OK : prover_disagree(prover, "a deeper mistake tree");
}
