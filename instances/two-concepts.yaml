name: Two concepts
description: |
  Halving is said to ask ceil(log2 K) equivalence queries. With the final "yes" no learner does,
  whatever its hypotheses.
source: 'statement from the survey "Limits on Exact Learning from Membership and Equivalence Queries", section 3'
concepts: ["00", "11"]
hypotheses: all
claims: ["lc_eq = 2", "lc_eq <= floor(log2(targets)) + 1"]
refutes: ["lc_eq <= ceil(log2(targets))"]
