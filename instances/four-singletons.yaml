name: Four singletons
description: |
  The certificate learner is said to ask ceil(log2 K) queries, but that counts its rounds. And a
  teaching dimension of 1 still leaves N - 1 membership queries for N singletons.
source: 'statements from the survey "Limits on Exact Learning from Membership and Equivalence Queries", Theorem 3 and section 5'
family: singletons
n: 4
claims:
  - lc_eqmq = 4
  - td = 1 and lc_mq = points - 1
  - lc_mq <= xtd * floor(log2(targets))
refutes:
  - lc_eqmq <= ceil(log2(targets)) + 1
  - lc_mq <= td * ceil(log2(targets))
