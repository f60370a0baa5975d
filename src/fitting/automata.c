/* DFAs and NFAs. An NFA without rows of moves is deterministic. */
#include "fitting/method.h"

static bool evaluate_dfa(const Form *form, Word letters, size_t length) {
  size_t state = 0;
  for (size_t i = 0; i < length; i++) state = form->nodes.at[state].next[letter_at(letters, i)];
  return form->nodes.at[state].label;
}

static bool evaluate_nfa(const Form *form, Word letters, size_t length) {
  const Rows *moves = &form->moves;
  if (!moves->count) return evaluate_dfa(form, letters, length);
  Word *now = rows_at(moves, moves->count - 2), *next = rows_at(moves, moves->count - 1);
  bits_clear(now, moves->words);
  bit_set(now, 0);
  for (size_t i = 0; i < length; i++) {
    bits_clear(next, moves->words);
    FOR_EACH_BIT (state, now, moves->words) {
      const Word *successors = rows_at(moves, 2 * state + letter_at(letters, i));
      for (size_t w = 0; w < moves->words; w++) next[w] |= successors[w];
    }
    bits_copy(now, next, moves->words);
  }
  FOR_EACH_BIT (state, now, moves->words)
    if (form->nodes.at[state].label) return true;
  return false;
}

static json_t *write_state(Writer *writer, size_t state) {
  fprintf(writer->text, "q%zu", state);
  return json_integer((json_int_t)state);
}

static json_t *write_successor(Writer *writer, const Form *form, size_t state, bool letter) {
  return write_state(writer, form->nodes.at[state].next[letter]);
}

static json_t *write_successors(Writer *writer, const Form *form, size_t state, bool letter) {
  json_t *successors = json_array();
  fputc('{', writer->text);
  if (!form->moves.count)
    writer_append(writer, successors, write_successor(writer, form, state, letter));
  else
    FOR_EACH_BIT (to, rows_at(&form->moves, 2 * state + letter), form->moves.words) {
      if (json_array_size(successors)) fputs(", ", writer->text);
      writer_append(writer, successors, write_state(writer, to));
    }
  fputc('}', writer->text);
  return successors;
}

static void write_automaton(Writer *writer, const Form *form,
                            json_t *(*write_move)(Writer *, const Form *, size_t, bool)) {
  writer_put(writer, writer->data, "start", json_integer(0));
  json_t *accepting = writer_put(writer, writer->data, "accepting", json_array());
  json_t *moves = writer_put(writer, writer->data, "moves", json_array());
  for (size_t state = 0; state < form->size; state++) {
    json_t *pair = writer_append(writer, moves, json_array());
    fprintf(writer->text, "%sq%zu:", state ? "\n" : "", state);
    for (int letter = 0; letter < 2; letter++) {
      fprintf(writer->text, "%s %d -> ", letter ? "," : "", letter);
      writer_append(writer, pair, write_move(writer, form, state, letter));
    }
    if (!state) fputs(", start", writer->text);
    if (!form->nodes.at[state].label) continue;
    fputs(", accepting", writer->text);
    writer_append(writer, accepting, json_integer((json_int_t)state));
  }
}

static void write_dfa(Writer *writer, const Form *form) {
  write_automaton(writer, form, write_successor);
}

static void write_nfa(Writer *writer, const Form *form) {
  write_automaton(writer, form, write_successors);
}

const Kind DFAS = {.encoding = &DFA_ENCODING,
                   .any_length = true,
                   .least = 1,
                   .evaluate = evaluate_dfa,
                   .greedy = merge_states,
                   .write = write_dfa,
                   .exact = &DFA_SEARCH,
                   .heuristic = &ANNEALING};

const Kind NFAS = {.encoding = &NFA_ENCODING,
                   .any_length = true,
                   .least = 1,
                   .evaluate = evaluate_nfa,
                   .greedy = merge_states,
                   .write = write_nfa,
                   .heuristic = &ANNEALING};
