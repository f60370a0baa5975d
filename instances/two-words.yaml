name: two words
description: >
  Every DNF on two variables. The word 00 is common, one other word is rare, and the rest never
  occur. The learner does not know which is the rare one.
source: "after Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries, section 3.2"
family: dnf
n: 2
m: 2
scenarios:
  - weights: [99, 1, 0, 0]
  - weights: [99, 0, 1, 0]
  - weights: [99, 0, 0, 1]
claims: ["lc_eq = 5"]
