/* Representations for people. A CNF is stored as the DNF of its negation, and is written by De
 * Morgan's laws. */
#include "commands/report/representation.h"

#include <stdlib.h>

static void write_literal(FILE *text, size_t variable, bool value) {
  fprintf(text, "%sx%zu", value ? "" : "not ", variable + 1);
}

/* If `negated`, as the clause that is its negation. */
static void write_term(FILE *text, DnfTerm term, bool negated) {
  if (!term.tested) fputs(negated ? "false" : "true", text);
  FOR_EACH_BIT (i, &term.tested, 1) {
    if (i != word_first(term.tested)) fputs(negated ? " or " : " and ", text);
    write_literal(text, i, letter_at(term.values, i) != negated);
  }
}

static void write_dnf(FILE *text, const Representation *dnf, bool negated, const char *gap) {
  if (!dnf->size) fputs(negated ? "true" : "false", text);
  for (size_t t = 0; t < dnf->size; t++) {
    DnfTerm term = dnf->terms.at[t];
    bool bracketed = dnf->size > 1 && word_count(term.tested) > 1;
    if (t) fprintf(text, " %s%s", negated ? "and" : "or", gap);
    if (bracketed) fputc('(', text);
    write_term(text, term, negated);
    if (bracketed) fputc(')', text);
  }
}

static void write_list(FILE *text, const Representation *list, const char *gap) {
  for (size_t i = 0; i < list->size; i++) {
    ListRule rule = representation_rule(list, i);
    fputs("if ", text);
    write_literal(text, rule.variable, rule.value);
    fprintf(text, " then %d%selse ", rule.label, gap);
  }
  fprintf(text, "%d", representation_default(list));
}

/* The recursion is shallow. A smallest or greedy tree is no deeper than a word is long, and any
 * other comes from a formula whose size is the square of the depth. */
static void write_branches(FILE *text, const Representation *tree, RepresentationNode test,
                           int depth) {
  for (size_t value = 0; value < 2; value++) {
    bool first_line = depth == 0 && value == 0;
    if (!first_line) fputc('\n', text);
    fprintf(text, "%*sx%zu = %zu:", 2 * depth, "", test.variable + 1, value);
    RepresentationNode next = tree->nodes.at[test.next[value]];
    if (next.variable == NONE)
      fprintf(text, " %d", next.label);
    else
      write_branches(text, tree, next, depth + 1);
  }
}

static void write_tree(FILE *text, const Representation *tree) {
  RepresentationNode root = tree->nodes.at[0];
  if (root.variable == NONE)
    fprintf(text, "%d", root.label);
  else
    write_branches(text, tree, root, 0);
}

static void write_nested_tests(FILE *text, const Representation *tree, size_t index,
                               bool is_inner) {
  RepresentationNode node = tree->nodes.at[index];
  if (node.variable == NONE) {
    fprintf(text, "%d", node.label);
    return;
  }
  fprintf(text, "%sif x%zu then ", is_inner ? "(" : "", node.variable + 1);
  write_nested_tests(text, tree, node.next[1], true);
  fputs(" else ", text);
  write_nested_tests(text, tree, node.next[0], false);
  if (is_inner) fputc(')', text);
}

static void write_successors(FILE *text, const Representation *automaton, size_t state,
                             bool letter) {
  size_t first = automaton_successor(automaton, state, letter, 0);
  for (size_t to = first; to != NONE; to = automaton_successor(automaton, state, letter, to + 1))
    fprintf(text, "%sq%zu", to == first ? "" : ", ", to);
}

static void write_automaton(FILE *text, const Representation *automaton, bool as_sets,
                            const char *gap) {
  for (size_t state = 0; state < automaton->size; state++) {
    fprintf(text, "%sq%zu:", state ? gap : "", state);
    for (int letter = 0; letter < 2; letter++) {
      fprintf(text, "%s %d -> ", letter ? "," : "", letter);
      if (as_sets) fputc('{', text);
      write_successors(text, automaton, state, letter);
      if (as_sets) fputc('}', text);
    }
    if (state == 0) fputs(", start", text);
    if (automaton->nodes.at[state].label) fputs(", accepting", text);
  }
}

static const char *make_text(Report *report, const FittingFamily *family,
                             const Representation *representation, bool on_one_line) {
  const char *gap = on_one_line ? " " : "\n";
  const char *state_gap = on_one_line ? "; " : "\n";
  char *buffer = NULL;
  size_t bytes;
  FILE *text = open_memstream(&buffer, &bytes);
  if (!text) return report_checked(report, NULL);
  switch (family->kind) {
  case REPRESENTATION_DNF: write_dnf(text, representation, family->negated, gap); break;
  case REPRESENTATION_LIST: write_list(text, representation, gap); break;
  case REPRESENTATION_TREE:
    if (on_one_line)
      write_nested_tests(text, representation, 0, false);
    else
      write_tree(text, representation);
    break;
  case REPRESENTATION_DFA: write_automaton(text, representation, false, state_gap); break;
  case REPRESENTATION_NFA: write_automaton(text, representation, true, state_gap); break;
  }
  bool written = !ferror(text);
  bool closed = !fclose(text);
  bool whole = written && closed && buffer;
  const char *kept = whole ? report_text(report, "%s", buffer) : report_checked(report, NULL);
  free(buffer);
  return kept;
}

const char *representation_text(Report *report, const FittingFamily *family,
                                const Representation *representation) {
  return make_text(report, family, representation, false);
}

const char *representation_line(Report *report, const FittingFamily *family,
                                const Representation *representation) {
  return make_text(report, family, representation, true);
}
