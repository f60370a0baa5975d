/* Ever larger parts of a graph whose automorphisms are the symmetries of a class.
 *
 * The graph has a vertex for each example, joined to the opposite example; one for each hypothesis,
 * joined to its rare examples, which tell the others; and, in some classes, one for each pair of
 * examples, joined to both. A part has all the examples, and of the other vertices those of some
 * colours. Symmetries keep the colours, so each is an automorphism of every part. */
#ifndef DIMSAT_CLASS_CLASS_GRAPH_H
#define DIMSAT_CLASS_CLASS_GRAPH_H

#include "class/automorphisms.h"
#include "class/colouring.h"

typedef struct ClassGraph ClassGraph;

/* Starts with no colour taken. It borrows the colouring, and may add the pairs' colours to it. */
Status class_graph_new(Arena *arena, const Class *cls, ClassColouring *colouring, ClassGraph **out);
/* Takes further colours, those with the fewest edges first. False if there are none left, or the
 * part would be too large. */
bool class_graph_grow(ClassGraph *graph);
/* The part with the colours taken so far. Vertex e is example e. */
Status class_graph_part(Arena *arena, const ClassGraph *graph, ColouredGraph *out);

#endif
