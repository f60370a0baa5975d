"""Values, bounds, witnesses and verdicts as Python's own data."""

import html
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property

from . import _library as c
from ._rows import texts_of

Value = int | Fraction | float  # the only float is math.inf
Sample = dict[Hashable, int]


def value_of(value: c.DimsatValue) -> Value:
    numerator: int = value.numerator
    denominator: int = value.denominator
    if denominator == 1:
        return numerator
    return Fraction(numerator, denominator) if denominator else math.inf


@dataclass
class Node:
    """Asks for a "point", proposes a "hypothesis", is a leaf with its "target", or is "omitted".
    The subject is that point or row, and a child stands under the example that leads to it."""
    kind: str
    subject: Hashable
    children: dict[tuple[Hashable, int], "Node"] = field(default_factory=dict)


@dataclass
class Witness:
    """The manual says which parts a measure has. The others are None. A target is its row."""
    sample: Sample | None
    certificate: Sample | None
    sequence: list[tuple[Hashable, int]] | None
    fingerprints: list[tuple[Hashable, int]] | None
    points: list[Hashable] | None
    subclass: list[str] | None
    teaching_sets: dict[str, Sample] | None
    tree: Node | None
    decoder: list[tuple[Sample, str]] | None  # each key with its output
    choices: list[tuple[Sample, Sample]] | None  # of a stable scheme: each sample with its key

    def parts(self) -> dict[str, object]:
        named = {part.name: getattr(self, part.name) for part in fields(self)}
        return {name: part for name, part in named.items() if part is not None}

    def __repr__(self) -> str:
        return f"Witness({', '.join(f'{name}={part!r}' for name, part in self.parts().items())})"


class WitnessReader:
    def __init__(self, domain: Sequence[Hashable], row: Callable[[int], str]):
        self.domain = domain
        self.row = row

    def example(self, example: c.DimsatExample) -> tuple[Hashable, int]:
        return self.domain[example.point], int(example.label)

    def examples(self, examples: c.DimsatExamples) -> list[tuple[Hashable, int]] | None:
        return list(map(self.example, examples.at[:examples.count])) if examples.at else None

    def sample(self, examples: c.DimsatExamples) -> Sample | None:
        listed = self.examples(examples)
        return None if listed is None else dict(listed)

    def labelling(self, labels: Sequence[int]) -> str:
        points = len(self.domain)
        return texts_of(bytes(labels[:points]), points)[0]

    def node(self, node: c.DimsatNode) -> Node:
        kind = c.NODE_KINDS[node.kind]
        if kind == "point":
            return Node(kind, self.domain[node.subject])
        if kind == "hypothesis":
            return Node(kind, self.labelling(node.labels))
        return Node(kind, self.row(node.subject) if kind == "target" else None)

    def tree(self, given: list[c.DimsatNode]) -> Node:
        nodes = list(map(self.node, given))
        for node, source in zip(nodes, given):
            for child in range(source.first_child, source.first_child + source.children):
                node.children[self.example(given[child].answer)] = nodes[child]
        return nodes[0]

    def witness(self, given: c.DimsatWitness) -> Witness:
        points, subclass = given.points, given.subclass
        teaching_sets = {self.row(taught.target): self.sample(taught.examples) or {}
                         for taught in given.teaching_sets[:given.teaching_set_count]}
        decoder = [(self.sample(entry.key) or {}, self.labelling(entry.output))
                   for entry in given.decoder[:given.key_count]]
        choices = [(self.sample(choice.sample) or {}, decoder[choice.key][0])
                   for choice in given.choices[:given.choice_count]]
        return Witness(
            sample=self.sample(given.sample),
            certificate=self.sample(given.certificate),
            sequence=self.examples(given.sequence),
            fingerprints=self.examples(given.fingerprints),
            points=[self.domain[x] for x in points.at[:points.count]] if points.at else None,
            subclass=list(map(self.row, subclass.at[:subclass.count])) if subclass.at else None,
            teaching_sets=teaching_sets or None,
            tree=self.tree(given.nodes[:given.node_count]) if given.node_count else None,
            decoder=decoder or None,
            choices=choices or None)


class Result:
    """A measure's bounds. `value` is None unless they meet."""

    def __init__(self, measure: str, bounds: c.DimsatBounds, fetch: Callable[[], Witness]):
        self.measure = measure
        self.lower = value_of(bounds.lower)
        self.upper = value_of(bounds.upper)
        self.value = self.lower if bounds.exact else None
        self._fetch = fetch

    @cached_property
    def witness(self) -> Witness:
        """For the best bounds that the class has when it is first asked for."""
        return self._fetch()

    def __repr__(self) -> str:
        if self.value is None:
            return f"{self.lower} <= {self.measure} <= {self.upper}"
        return f"{self.measure} = {self.value}"

    def _repr_html_(self) -> str:
        shown = f"between {self.lower} and {self.upper}" if self.value is None else self.value
        cells: dict[str, object] = {self.measure: shown, **self.witness.parts()}
        rows = (f"<tr><th>{html.escape(name)}</th><td>{html.escape(abridged(cell))}</td></tr>"
                for name, cell in cells.items())
        return f"<table>{''.join(rows)}</table>"


MOST_CELL_CHARACTERS = 2000  # about a screen


def abridged(cell: object) -> str:
    text = str(cell)
    return text if len(text) <= MOST_CELL_CHARACTERS else text[:MOST_CELL_CHARACTERS] + " ..."


@dataclass(frozen=True)
class Verdict:
    """`holds` is None if the claim is undecided, and such a verdict is neither true nor false."""
    claim: str
    holds: bool | None

    def __bool__(self) -> bool:
        if self.holds is None:
            raise ValueError(f"{self.claim!r} is undecided")
        return self.holds
