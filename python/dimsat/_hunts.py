"""Looking through all the classes on a few points."""

from collections.abc import Iterable, Iterator
from ctypes import POINTER, byref, c_char_p, c_void_p
from dataclasses import dataclass

from . import _library as c
from ._classes import Class
from ._library import library
from ._runs import FilePath, Owned, Run


@dataclass(frozen=True)
class Outcome:
    """That there is no `counterexample`, or that `best` is optimal, holds only if `exhaustive`."""
    counterexample: Class | None
    exhaustive: bool
    settled_points: int  # no counterexample has up to so many points
    premise_met: bool | None
    best: Class | None
    best_value: str | None  # "13", "5/2", "infinite" or "log2(7) / 2"


def adopt(hunt_run: Run, address: int | None) -> Class | None:
    return Class._adopt(hunt_run, address) if address else None


def hunt(claim: str | None = None, *, points: int, where: str | None = None,
         maximise: str | None = None, minimise: str | None = None, pairs: bool = False,
         invariant_under: Iterable[str] = (), groups: FilePath | None = None,
         sweep: bool = False, seed: int = 1, time: float | None = None,
         proof: FilePath | None = None) -> Outcome:
    """Looks for a class on which the claim is false, or for one that is extreme, as `dimsat hunt`
    does with the options of these names."""
    maps = [invariant_under] if isinstance(invariant_under, str) else list(invariant_under)
    asked = c.DimsatHunt(claim=c.c_text_or_null(claim), points=c.c_count(points, "points"),
                         pairs=pairs, invariant_count=len(maps),
                         invariant_under=(c_char_p * len(maps))(*map(c.c_text, maps)),
                         seed=c.c_count(seed, "the seed", 64), where=c.c_text_or_null(where),
                         maximise=c.c_text_or_null(maximise), minimise=c.c_text_or_null(minimise),
                         groups=None if groups is None else c.c_path(groups), sweep=sweep,
                         proof=None if proof is None else c.c_path(proof))
    run = Run()
    found = c.DimsatHuntOutcome()
    status = run.wait(time, library.dimsat_hunt_outcome, run, byref(asked), byref(found))
    outcome = Outcome(counterexample=adopt(run, found.counterexample), exhaustive=found.exhaustive,
                      settled_points=found.settled_points,
                      premise_met=c.VERDICTS[found.premise_met], best=adopt(run, found.best),
                      best_value=found.best_value.decode() if found.best else None)
    if proof is None:
        run.accept(status, outcome)
    else:
        run.check(status, outcome)
    return outcome


def classes(*, points: int, where: str | None = None, pairs: bool = False) -> Iterator[Class]:
    """Every class on exactly so many points, one of each isomorphism type. Flipping labels counts
    as an isomorphism unless `where` can tell the difference."""
    options = c.DimsatCensusOptions(points=c.c_count(points, "points"), pairs=pairs,
                                    where=c.c_text_or_null(where))
    run = Run()
    address = c_void_p()
    status = run.wait(None, library.dimsat_census_new, run, byref(options), byref(address))
    census = Owned(address.value, library.dimsat_census_free, run)
    run.check(status)
    return entries(run, census)


def entries(run: Run, census: Owned) -> Iterator[Class]:
    entry = POINTER(c.DimsatCensusEntry)()
    while True:
        run.check(run.search(None, library.dimsat_census_next, census, byref(entry)))
        if not entry:
            return
        built = Class.__new__(Class)
        built._build(entry.contents.matrix)
        yield built
