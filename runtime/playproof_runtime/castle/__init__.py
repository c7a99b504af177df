"""Castle economies: the rules of play, plans and their replay, and the planner."""
