"""The tables, rules, plans, saves and session of a castle."""
