"""Proofs about a case, made on its tables. docs/proofs.md says why they are right."""
