"""What follows from a case's facts.

`mystery` gathers the facts, and `worlds` turns them into clauses for the solver in `sat`. `minimal_sets` finds
the sets of items that rule out each innocent, and `conditions` makes one ordinary condition of them. So a game
needs no solver. `reasoning` and `story` tell in sentences why a suspect is ruled out, or is not.
"""
