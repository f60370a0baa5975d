/* Precedence climbing. A function that fails returns NULL, and leaves the cause in the parser. */
#include "claims/claim.h"

#include "base/spelling.h"
#include <ctype.h>
#include <stdarg.h>

enum { MAX_LENGTH = 2000, MAX_NESTING = 32, SHOWN_EACH_SIDE = 60, LONGEST_NAME = 40 };
enum { LOOSEST, IMPLIES, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER };

typedef struct {
  const char *text;
  Op op;
  int level;
} Symbol;

/* Of two that start alike, the longer comes first. */
static const Symbol INFIXES[] = {{"implies", OP_IMPLIES, IMPLIES},
                                 {"or", OP_OR, OR},
                                 {"and", OP_AND, AND},
                                 {"==", OP_EQUAL, COMPARISON},
                                 {"=", OP_EQUAL, COMPARISON},
                                 {"!=", OP_UNEQUAL, COMPARISON},
                                 {"≠", OP_UNEQUAL, COMPARISON},
                                 {"<=", OP_AT_MOST, COMPARISON},
                                 {"≤", OP_AT_MOST, COMPARISON},
                                 {"<", OP_LESS, COMPARISON},
                                 {">=", OP_AT_LEAST, COMPARISON},
                                 {"≥", OP_AT_LEAST, COMPARISON},
                                 {">", OP_GREATER, COMPARISON},
                                 {"+", OP_ADD, SUM},
                                 {"-", OP_SUBTRACT, SUM},
                                 {"−", OP_SUBTRACT, SUM},
                                 {"*", OP_MULTIPLY, PRODUCT},
                                 {"/", OP_DIVIDE, PRODUCT},
                                 {"^", OP_POWER, POWER}};
static const char *const FUNCTIONS[] = {[OP_MAX_SUBDOMAIN] = "max_subdomain",
                                        [OP_MIN] = "min",
                                        [OP_MAX] = "max",
                                        [OP_CEIL] = "ceil",
                                        [OP_FLOOR] = "floor",
                                        [OP_LOG2] = "log2",
                                        [OP_LN] = "ln"};
static const char *const COUNTS[VARIABLE_MEASURE] = {"points", "targets", "hypotheses",
                                                     "n",      "m",       "M"};

typedef struct {
  Arena *arena;
  Claim *claim;
  const char *text;
  size_t at, end; /* where the next token starts, and where the last one ended */
  int depth;
  Status status;
} Parser;

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static int characters(const char *text, size_t from, size_t to) {
  int count = 0;
  for (; from < to; from++) count += !continues_character(text[from]);
  return count;
}

static Node *PRINTF_LIKE(3, 4) refuse(Parser *parser, size_t at, const char *format, ...) {
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  const char *text = parser->text;
  size_t from = at - MIN(at, SHOWN_EACH_SIDE), to = at + strnlen(text + at, SHOWN_EACH_SIDE);
  while (from < at && continues_character(text[from])) from++;
  while (continues_character(text[to])) to++;
  parser->status = run_fail(parser->arena->run, DIMSAT_INVALID, "column %d: %s\n  %.*s\n  %*s^",
                            characters(text, 0, at) + 1, cause, (int)(to - from), text + from,
                            characters(text, from, at), "");
  return NULL;
}

static size_t name_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

static void advance(Parser *parser, size_t length) {
  parser->end = parser->at + length;
  parser->at = parser->end + strspn(parser->text + parser->end, " ");
}

static bool sees(const Parser *parser, const char *token) {
  const char *here = parser->text + parser->at;
  size_t length = strlen(token);
  return !strncmp(here, token, length) && (!name_length(token) || name_length(here) == length);
}

static bool takes(Parser *parser, const char *token) {
  bool seen = sees(parser, token);
  if (seen) advance(parser, strlen(token));
  return seen;
}

static bool is_a(Parser *parser, const Node *node, bool truth) {
  if (node && op_is_truth(node->op) != truth)
    node = refuse(parser, node->start,
                  truth ? "expected a comparison, such as \"vc <= 2\", but this is a number"
                        : "expected a number, but this is true or false");
  return node;
}

static void clear_number(void *number) { mpq_clear(number); }

static Node *add_node(Parser *parser, Op op, size_t start, const Node *left, const Node *right) {
  Node *node = NEW(parser->arena, Node, 1);
  parser->status = node ? PUSH(parser->arena, parser->claim->nodes, node) : DIMSAT_NO_MEMORY;
  if (parser->status) return NULL;
  *node = (Node){.op = op, .left = left, .right = right, .start = start, .end = parser->end};
  node->index = parser->claim->nodes.count - 1;
  node->sweeps = op == OP_MAX_SUBDOMAIN || (left && left->sweeps) || (right && right->sweeps);
  if (op != OP_MAX_SUBDOMAIN) node->uses = (left ? left->uses : 0) | (right ? right->uses : 0);
  return node;
}

static Node *parse_number(Parser *parser) {
  size_t start = parser->at, whole = strspn(parser->text + start, "0123456789");
  const char *text = parser->text + start;
  size_t decimals = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
  char digits[MAX_LENGTH + 1];
  snprintf(digits, sizeof digits, "%.*s%.*s", (int)whole, text, (int)decimals, text + whole + 1);
  advance(parser, whole + decimals + (decimals > 0));
  Node *node = add_node(parser, OP_NUMBER, start, NULL, NULL);
  if (!node) return NULL;
  mpq_init(node->number);
  mpz_set_str(mpq_numref(node->number), digits, 10);
  mpz_ui_pow_ui(mpq_denref(node->number), 10, decimals);
  mpq_canonicalize(node->number);
  parser->status = arena_defer(parser->arena, clear_number, node->number);
  return parser->status ? NULL : node;
}

static Node *add_variable(Parser *parser, size_t start, Variable variable) {
  Claim *claim = parser->claim;
  size_t index = 0;
  while (index < claim->variable_count && claim->variables[index].name != variable.name) index++;
  if (index == claim->variable_count) claim->variables[claim->variable_count++] = variable;
  Node *node = add_node(parser, OP_VARIABLE, start, NULL, NULL);
  if (node) node->variable = index, node->uses = word_bit(index);
  return node;
}

static Node *parse_level(Parser *parser, int level);

static Node *parse_nested(Parser *parser, int level) {
  if (parser->depth == MAX_NESTING)
    return refuse(parser, parser->end - 1, "over the limit of nesting %d deep", MAX_NESTING);
  parser->depth++;
  Node *node = parse_level(parser, level);
  parser->depth--;
  return node;
}

static Node *close_bracket(Parser *parser, Node *node, size_t start) {
  if (!node) return NULL;
  if (!takes(parser, ")")) return refuse(parser, parser->at, "expected \")\"");
  node->start = start, node->end = parser->end;
  return node;
}

static Node *parse_call(Parser *parser, Op op, size_t start) {
  if (!takes(parser, "(")) return refuse(parser, parser->at, "expected \"(\"");
  Node *node = parse_nested(parser, LOOSEST);
  if (!is_a(parser, node, false)) return NULL;
  bool several = op == OP_MIN || op == OP_MAX;
  if (sees(parser, ",") != several)
    return refuse(parser, parser->at, "%s takes %s", FUNCTIONS[op],
                  several ? "two or more arguments" : "one argument");
  if (!several) node = add_node(parser, op, start, node, NULL);
  while (node && takes(parser, ",")) {
    Node *next = parse_nested(parser, LOOSEST);
    node = is_a(parser, next, false) ? add_node(parser, op, start, node, next) : NULL;
  }
  return close_bracket(parser, node, start);
}

/* Takes the name if it is next, and offers it as a correction otherwise. */
static bool takes_name(Parser *parser, Spelling *spelling, const char *name) {
  if (name) spelling_offer(spelling, name);
  return name && takes(parser, name);
}

static Node *parse_name(Parser *parser) {
  size_t start = parser->at;
  char name[LONGEST_NAME + 1];
  snprintf(name, sizeof name, "%.*s", (int)name_length(parser->text + start), parser->text + start);
  Spelling spelling = {.typed = name};
  for (const Measure *const *row = MEASURES; *row; row++)
    if (takes_name(parser, &spelling, (*row)->name) || takes_name(parser, &spelling, (*row)->alias))
      return add_variable(parser, start, (Variable){VARIABLE_MEASURE, *row, (*row)->name});
  for (VariableKind kind = 0; kind < VARIABLE_MEASURE; kind++)
    if (takes_name(parser, &spelling, COUNTS[kind]))
      return add_variable(parser, start, (Variable){kind, NULL, COUNTS[kind]});
  for (Op op = 0; op < LENGTH(FUNCTIONS); op++)
    if (takes_name(parser, &spelling, FUNCTIONS[op])) return parse_call(parser, op, start);
  return refuse(parser, start, "unknown name \"%s\"%s", name, spelling.hint);
}

static const Symbol *next_infix(const Parser *parser) {
  for (size_t i = 0; i < LENGTH(INFIXES); i++)
    if (sees(parser, INFIXES[i].text)) return &INFIXES[i];
  return NULL;
}

static Node *parse_operand(Parser *parser) {
  size_t start = parser->at;
  const unsigned char *here = (const unsigned char *)parser->text + start;
  if (takes(parser, "(")) return close_bracket(parser, parse_nested(parser, LOOSEST), start);
  bool negation = takes(parser, "not");
  if (negation || takes(parser, "-") || takes(parser, "−")) {
    Node *operand = parse_nested(parser, negation ? NOT : SIGN);
    if (!is_a(parser, operand, negation)) return NULL;
    return add_node(parser, negation ? OP_NOT : OP_NEGATE, start, operand, NULL);
  }
  if (isdigit(here[0]) || (here[0] == '.' && isdigit(here[1]))) return parse_number(parser);
  if (isalpha(here[0]) && !next_infix(parser)) return parse_name(parser);
  return refuse(parser, start, "expected a number, a name or \"(\"");
}

/* `^` and `implies` group to the right. "a < b < c" is "a < b and b < c", sharing the node b. */
static Node *parse_level(Parser *parser, int level) {
  Node *node = parse_operand(parser);
  const Node *middle = NULL;
  const Symbol *infix;
  while (node && (infix = next_infix(parser)) && infix->level > level) {
    bool chained = middle && infix->level == COMPARISON, logical = infix->level < NOT;
    const Node *left = chained ? middle : node;
    if (!is_a(parser, left, logical)) return NULL;
    advance(parser, strlen(infix->text));
    Node *right = infix->level == POWER || infix->level == IMPLIES
                      ? parse_nested(parser, infix->level - 1)
                      : parse_level(parser, infix->level);
    if (!is_a(parser, right, logical)) return NULL;
    Node *joined = add_node(parser, infix->op, left->start, left, right);
    node = joined && chained ? add_node(parser, OP_AND, node->start, node, joined) : joined;
    middle = infix->level == COMPARISON ? right : NULL;
  }
  return node;
}

static void refuse_rest(Parser *parser) {
  char word[LONGEST_NAME + 1];
  const char *rest = parser->text + parser->at;
  snprintf(word, sizeof word, "%.*s", (int)name_length(rest), rest);
  Spelling spelling = {.typed = word};
  for (size_t i = 0; INFIXES[i].level < NOT; i++) spelling_offer(&spelling, INFIXES[i].text);
  refuse(parser, parser->at, "%s%s",
         *rest == ')' ? "this \")\" has no \"(\"" : "expected an operator", spelling.hint);
}

Status claim_parse(Arena *arena, const char *text, const Claim **out) {
  if (strnlen(text, MAX_LENGTH + 1) > MAX_LENGTH)
    return run_fail(arena->run, DIMSAT_TOO_LARGE, "the claim is over the limit of %d bytes",
                    MAX_LENGTH);
  Claim *claim = NEW(arena, Claim, 1);
  char *line = arena_print(arena, "%s", text + strspn(text, " \t\r\n"));
  if (!claim || !line) return DIMSAT_NO_MEMORY;
  for (char *byte = line; *byte; byte++)
    if (iscntrl((unsigned char)*byte)) *byte = ' ';
  Parser parser = {.arena = arena, .claim = claim, .text = line};
  claim->root = parse_level(&parser, LOOSEST);
  if (claim->root && line[parser.at]) refuse_rest(&parser);
  if (parser.status || !is_a(&parser, claim->root, true)) return parser.status;
  line[parser.end] = '\0';
  claim->text = line;
  *out = claim;
  return DIMSAT_OK;
}
