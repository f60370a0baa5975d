name: Six concepts with no proper unlabelled compression scheme
source: "github.com/obousquet/Combinatorial-Parameters"
concepts: ["0001001011", "0010010101", "0100100110", "1000111000", "1111000000", "1111111111"]
claims: ["pusc = infinite"]
