name: sph below sdim
description: With further hypotheses, the equality in Theorem 14 can fail by more than its edge case.
source: "found by computer search; Theorem 14 is from Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries (manuscript, March 2000)"
concepts: ["100", "010"]
hypotheses: ["001", "111"]
claims: ["sph = 0", "sdim = 2", "sing = 2"]
refutes: ["sdim = max(1, sph)"]
