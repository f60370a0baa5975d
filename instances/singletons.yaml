name: Five singletons
description: The paper's model of a 1-sphere. Without the empty set, N singletons need N equivalence queries.
source: "Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries (manuscript, March 2000), section 4.1"
family: singletons
n: 5
claims: ["sph = 5", "sdim = 5", "lc_eq = 5"]
