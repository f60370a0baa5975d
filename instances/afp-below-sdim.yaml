name: afp below sdim
description: The fingerprint number lies between max(2, sph) and max(2, sdim), and can miss the latter.
source: found by computer search
concepts: ["1100", "1010", "0110", "0001"]
hypotheses: ["1000", "0100", "0010", "1110"]
claims: ["afp = 2", "sdim = 3"]
refutes: ["afp = max(2, sdim)"]
