family: dnf
n: 2
m: 1
hypotheses: {family: code, generators: [0110, 1100]}
