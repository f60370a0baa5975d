name: Warmuth's class needs unlabelled keys beyond its VC dimension
source: "The conjecture is Kuzmin and Warmuth's, and Palvolgyi and Tardos refuted it (arXiv 1811.12471); values as in github.com/obousquet/Combinatorial-Parameters"
concepts: ["00011", "01011"]
close_under: [rotation]
claims: ["vc = 2", "lsc = 2", "usc = 3"]
refutes: ["usc <= vc"]
