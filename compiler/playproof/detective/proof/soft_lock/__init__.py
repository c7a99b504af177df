"""Finds a sensible way to lose a winnable deal, or proves that there is none.

Sensible play always ends with the player stuck: nothing sensible is left to do. A lost game stays lost, and whatever
helps a player is sensible. So it is enough to look for a game that is stuck and lost. There is none if

- the player cannot waste as many AP as they have (`spending_limit`),
- the AP are always enough in a harder game (`safety`), or
- a complete search finds none (`search`).
"""
