"""The Slurm script against a real Slurm. Ask for it, as root, with `.ci/run slurm`."""

from support import DIMSAT, ROOT, CliTest

QUESTION = "compute --family random -n 14 --count 60 --measure sph".split()

# The first attempt at shard 3 is killed.
WORKER = """#!/bin/bash
[[ $1 == compute ]] && echo "$SLURM_ARRAY_TASK_ID" >> tasks
if [[ $SLURM_ARRAY_TASK_ID == 3 && ! -e killed ]]; then touch killed; kill -KILL $$; fi
exec "$DIMSAT" "$@"
"""

SESSION = """export DIMSAT=$1; shift
SBATCH_WAIT=1 "$@" > first; echo $? >> codes
SBATCH_OPTIONS=--hold "$@"; echo $? >> codes
"$@"; echo $? >> codes
scontrol release "$(squeue --noheader --format %F)"
while [[ $(squeue --noheader) ]]; do sleep 0.2; done
"$@"
"""


class Slurm(CliTest):
    def test_an_array_with_a_failed_task_is_resumed(self):
        worker = self.file("worker", WORKER)
        worker.chmod(0o755)
        done = self.call(ROOT / "tests/system/with-slurm", self.folder / "slurm", "bash", "-c",
                         SESSION, "-", DIMSAT, ROOT / "scripts/shards-slurm", "my shards", 4,
                         worker, *QUESTION, cwd=self.folder)
        self.assertIn("missing: 3", done.stderr)
        self.assertIn("still in the queue", done.stderr)
        self.assertEqual((self.folder / "codes").read_text().split(), ["3", "3", "3"])
        self.assertEqual(sorted((self.folder / "tasks").read_text().split()), list("12334"))
        self.assertIn(" <= sph <= ", (self.folder / "first").read_text())
        sph = self.json(*QUESTION)["measures"]["sph"]["value"]
        self.assertIn(f"sph = {sph}\n", done.stdout)
