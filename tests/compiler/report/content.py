"""One block of each game, with titles that would do harm if they were not kept as text."""

import re

from playproof.games import game_named
from tests.compiling import fair_case

HOSTILE = "</title></svg></script><script>window.ran=1</script><img src=x onerror=window.ran=1>&amp;{{7*7}}"


def all_games(title):
    case = (
        fair_case()
        .replace("case supper", 'case supper "T"')
        .replace("suspect cook", 'suspect cook "T"')
        .replace("location cellar {}", 'location cellar "T" { requires: key }')
        .replace("deal: fair", "deal: raw")
    )
    starters = [game_named(game).text("starter").replace("starter", game) for game in ("maze", "castle")]
    text = "\n".join([case, *starters])
    return re.sub(r'(?m)^( *\w+ \w+) "[^"\n]*" \{', lambda header: f'{header[1]} "{title}" {{', text)
