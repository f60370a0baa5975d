name: two words, monotone monomials
description: >
  The word 000 is common, one other word is rare, and the rest never occur. No hypothesis is true on
  all the words that could be the rare one and false on 000.
source: "a variant of Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries, section 3.2"
family: monotone-monomial
n: 3
scenarios:
  - weights: [000=99, 001=1]
  - weights: [000=99, 010=1]
  - weights: [000=99, 011=1]
  - weights: [000=99, 100=1]
  - weights: [000=99, 101=1]
  - weights: [000=99, 110=1]
  - weights: [000=99, 111=1]
claims: ["lc_eq = 4"]
