"""Checks, and the policy that says how much each one matters."""
