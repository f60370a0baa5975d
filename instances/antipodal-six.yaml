name: Three pairs of opposite concepts on four points
source: "github.com/obousquet/Combinatorial-Parameters"
concepts: ["0000", "0011", "0101", "1010", "1100", "1111"]
claims: ["vc = 2", "lsc = 2", "slsc = 2", "max_subdomain(nctd) = 1"]
refutes: ["lsc <= max_subdomain(nctd)"]
