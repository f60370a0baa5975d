"""Random questions about small classes, with their answers and witness checks by brute force."""

from itertools import combinations, product


def agrees(row, sample):
    return all(label in ("*", bit) for bit, label in zip(row, sample))


def support(sample):
    return [x for x, label in enumerate(sample) if label != "*"]


def part(sample, points):
    return "".join(label if x in points else "*" for x, label in enumerate(sample))


def flips(sample):
    return [sample[:x] + "10"[int(sample[x])] + sample[x + 1:] for x in support(sample)]


class Pair:
    """`others` is a list of further hypotheses, or "all"."""

    def __init__(self, targets, others=()):
        self.targets, self.others, self.n = list(targets), others, len(targets[0])
        self.samples = ["".join(labels) for labels in product("01*", repeat=self.n)]
        self.fitted = {q for q in self.samples if any(agrees(row, q) for row in targets)}
        self.outside = [
            q
            for q in self.samples
            if q not in self.fitted
            and others != "all"
            and not any(agrees(row, q) for row in others)
        ]
        self.centres = [q for q in self.outside if self.fitted.issuperset(flips(q))]

    def yaml(self):
        hypotheses = self.others if self.others == "all" else list(self.others)
        return f"concepts: {self.targets}\n" + (f"hypotheses: {hypotheses}\n" if hypotheses else "")

    def narrowest(self, sample):
        points = support(sample)
        return next(
            (
                k
                for k in range(len(points) + 1)
                for some in combinations(points, k)
                if part(sample, some) not in self.fitted
            ),
            None,
        )

    def is_star(self, sample):
        return self.fitted.issuperset([sample, *flips(sample)])

    def shatters(self, points):
        return len({part(row, points) for row in self.targets}) == 2 ** len(points)

    def teachable(self, k, given=()):
        if len(given) == len(self.targets):
            return True
        row = self.targets[len(given)]
        return any(
            self.teachable(k, (*given, part(row, some)))
            for some in combinations(range(self.n), min(k, self.n))
            if not any(
                agrees(row, theirs) and agrees(other, part(row, some))
                for other, theirs in zip(self.targets, given)
            )
        )

    def measure(self, name):
        if name in ("cdim", "sdim"):
            return max(
                (self.narrowest(q) for q in self.outside if name == "sdim" or "*" not in q),
                default=1,
            )
        if name == "nctd":
            return next(k for k in range(self.n + 1) if self.teachable(k))
        holds = {
            "sph": self.centres.__contains__,
            "star": self.is_star,
            "vc": lambda q: self.shatters(support(q)),
        }[name]
        return max((len(support(q)) for q in self.samples if holds(q)), default=0)

    def bound_question(self, name, k):
        """Each question is its words, its answer, and a check for the witness of a yes."""

        def sample_is(holds):
            return lambda w: len(support(w["sample"])) >= k and holds(w["sample"])

        def outside_and_wide(w):
            return (
                w["sample"] in self.outside
                and (name == "sdim" or "*" not in w["sample"])
                and len(support(w["certificate"])) == self.narrowest(w["sample"]) >= k
            )

        def clash_free(w):
            sets = {entry["target"]: entry["sample"] for entry in w["teaching_sets"]}
            return all(
                agrees(c, sets[c]) and len(support(sets[c])) <= k for c in self.targets
            ) and not any(
                agrees(c, sets[d]) and agrees(d, sets[c]) for c, d in combinations(sets, 2)
            )

        if name == "nctd":
            return [name, "--at-most", k], self.measure(name) <= k, clash_free
        check = {
            "sph": sample_is(self.centres.__contains__),
            "star": sample_is(self.is_star),
            "vc": lambda w: len(w["points"]) >= k and self.shatters([*map(int, w["points"])]),
            "cdim": outside_and_wide,
            "sdim": outside_and_wide,
        }[name]
        needless = k == 0 or k == 1 and name in ("cdim", "sdim") and not self.outside
        return (
            [name, "--at-least", k],
            self.measure(name) >= k,
            lambda w: needless if w is None else check(w),
        )

    def sphere_question(self, size):
        return (
            ["sphere", "--size", size],
            any(len(support(q)) == size for q in self.centres),
            lambda w: w["sample"] in self.centres and len(support(w["sample"])) == size,
        )

    def sample_questions(self, sample, breadth):
        def certifies(w):
            found = w["certificate"]
            return (
                found == part(sample, support(found))
                and found not in self.fitted
                and len(support(found)) <= breadth
            )

        narrowest = self.narrowest(sample)
        return [
            (
                ["fits", "--sample", sample],
                sample in self.fitted,
                lambda w: w["concept"] in self.targets and agrees(w["concept"], sample),
            ),
            (
                ["sphere", "--sample", sample],
                sample in self.centres,
                lambda w: w["sample"] == sample,
            ),
            (
                ["certificate", "--sample", sample, "--breadth", breadth],
                narrowest is not None and narrowest <= breadth,
                certifies,
            ),
        ]

    def questions(self, chance):
        """Bounds on both sides of each true value."""
        for name in ("cdim", "sdim", "sph", "vc", "star", "nctd"):
            value = self.measure(name)
            for k in (value - 1, value) if name == "nctd" else (value, value + 1):
                if k >= 0:
                    yield self.bound_question(name, k)
        yield self.sphere_question(chance.randint(1, self.n))
        for samples in filter(None, [self.samples, self.outside, self.centres]):
            sample = chance.choice(samples)
            yield from self.sample_questions(
                sample, (self.narrowest(sample) or 1) - chance.randrange(2)
            )

    def extreme_questions(self):
        for k in (0, self.n + 1):
            yield self.sphere_question(k)
            yield from self.sample_questions("*" * self.n if k else "1" * self.n, k)
            yield self.sample_questions("1" * self.n, k)[-1]
            for name in ("cdim", "sdim", "sph", "vc", "star", "nctd"):
                yield self.bound_question(name, k)


def random_pair(chance):
    n = chance.randint(3, 5)
    rows = ["".join(bits) for bits in chance.sample(list(product("01", repeat=n)), 8)]
    count = chance.randint(2, 7)
    return Pair(rows[:count], rows[count:] if chance.randrange(2) else ())


def cases(chance, rounds):
    """Pairs, each with some questions: the degenerate ones, and then random ones."""
    for pair in [
        Pair(["0"]),
        Pair(["010"]),
        Pair(["100", "010"], "all"),
        Pair(["00", "01", "10", "11"]),
        Pair(["100", "010"], ["001", "111"]),
    ]:
        yield pair, [*pair.questions(chance), *pair.extreme_questions()]
    for pair in [
        Pair(["01100", "00010", "10110", "00101"]),
        Pair(["10000", "01000", "00100", "00010", "00001"]),
        *(random_pair(chance) for _ in range(rounds)),
    ]:
        yield pair, list(pair.questions(chance))
