family: neighbourhoods
edges: [[1, 2], 2 3]
hypotheses: |
  0 1 1
  101 # a row
