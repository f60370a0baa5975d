domain: [a, b, c]
sets: {x: {set: [a], size: 1}, y: {set: {b, c}, size: 2}}
m: 1
M: 2
close_under: [rotation, (a b), [b, a, c], {a: c, c: a}]
subdomain: [a, b]
claims: [vc = 1]
scenarios: [{target: [0, 1], weights: [1, 2], prior: 1}]
