name: The stars of K4, and the empty set
source: "github.com/obousquet/Combinatorial-Parameters"
concepts: ["000000", "001011", "010101", "100110", "111000"]
claims: ["pusc = 3", "psusc = 3", "lc_eq = 3"]
refutes: ["pusc <= lc_eq - 1"]
