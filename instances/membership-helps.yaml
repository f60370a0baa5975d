name: Membership queries save a query
description: As Corollary 7 says, no subdomain needs more queries of both kinds than lc_eq.
source: "found by computer search; Corollary 7 is from Balcázar, Castro, Guijarro and Simon, The consistency dimension and distribution-dependent learning from queries (manuscript, March 2000)"
concepts: ["1000", "0100", "1110", "1001", "0101", "0011"]
claims: ["lc_eqmq = 3", "lc_eq = 4", "max_subdomain(lc_eqmq) <= lc_eq"]
refutes: ["lc_eqmq = lc_eq"]
