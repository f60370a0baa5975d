# expect: the row on line 3 has 10 labels in groups
concepts:
  - 01100
    00010
  - 10110
