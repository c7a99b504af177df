"""Proofs about a case, made on its tables.

`assessment` is what holds for every seed, and `proving` adds one seed's cheapest win and a way to lose. Budgets count
states, so every machine gives the same answer, and a proof that runs out says so. Each line that is shown has been
replayed through the protocol. tests/compiler/detective/agreement.py compares all of it with a brute force.
"""
