name: Five singletons, with the empty set as a hypothesis
description: Allowing the centre of the sphere as a query takes the learner from 5 queries to 2.
source: "a variant of the example in Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries (manuscript, March 2000), section 4.1"
family: singletons
n: 5
hypotheses: ["00000"]
claims: ["sph = 2", "sdim = 2", "lc_eq = 2"]
