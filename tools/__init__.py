"""Generators of files that are kept in the repository. A test fails where one is out of date."""
