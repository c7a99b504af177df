"""What a game hands to the tools."""
