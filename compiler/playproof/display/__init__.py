"""Helpers for showing text and charts, which know nothing of content."""
