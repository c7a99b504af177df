"""The forms in which the values of a case are written."""
