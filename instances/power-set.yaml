name: The power set on 4 points
description: |
  Every labelling is a hypothesis, so sdim is 1 and there is neither a sphere nor a singular sample.
  That refutes Theorems 2, 14 and 15 as they are printed. The claims are the repaired statements.
source: "statements from Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries (manuscript, March 2000)"
family: powerset
n: 4
claims:
  - lc_eq <= ceil(max(2, sdim) * ln(targets)) + 1
  - sdim = max(1, sph)
  - sdim = max(1, sing)
refutes:
  - lc_eq <= ceil(sdim * ln(targets)) + 1
  - sph = sdim
  - sing = sdim
