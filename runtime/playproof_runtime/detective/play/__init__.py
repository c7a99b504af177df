"""The tables, rules, views, saves and session of a case."""
