"""The commands for cases."""
