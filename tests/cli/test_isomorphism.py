"""dimsat show A B, against trying every map."""

import itertools
import json
import random
import tempfile

from support import CliTest

POINTS = 4


def moved(rows, images):
    sources = {int(image.lstrip("~")): (x, image[0] == "~") for x, image in enumerate(images)}
    return {"".join(str(int(row[x]) ^ flip) for _, (x, flip) in sorted(sources.items()))
            for row in rows}


class Isomorphism(CliTest):
    def test_random_pairs(self):
        draw = random.Random(1)
        cube = [f"{row:0{POINTS}b}" for row in range(2**POINTS)]
        maps = [[sign + str(y) for sign, y in zip(signs, order)]
                for order in itertools.permutations(range(POINTS))
                for signs in itertools.product(["", "~"], repeat=POINTS)]
        for _ in range(40):
            rows = draw.sample(cube, draw.randint(1, 5))
            first = [set(rows[:draw.randint(1, len(rows))]), set(rows)]
            others = draw.sample(cube, len(rows))
            images = draw.choice(maps)
            second = draw.choice([[moved(part, images) for part in first],
                                  [set(others[:len(first[0])]), set(others)]])
            files = [json.dumps({"concepts": sorted(c), "hypotheses": sorted(h)})
                     for c, h in (first, second)]
            with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
                print(files[1], file=file, flush=True)
                result = self.json("show", "-", file.name, stdin=files[0])
            good = [m for m in maps if [moved(part, m) for part in first] == second]
            self.assertEqual(result["isomorphic"], bool(good))
            self.assertEqual(result["isomorphic_without_flips"],
                             any("~" not in "".join(m) for m in good))
            self.assertIn(result["map"], good or [None])
