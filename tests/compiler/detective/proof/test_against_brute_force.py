from tests.compiler.detective.agreement import campaign


def test_lines_odds_and_shortcuts_agree_with_brute_force():
    kinds = campaign(range(8, 17))
    assert (
        min(
            kinds[kind]
            for kind in ("unwinnable", "losable", "safe", "odds between, rolled once", "plainly safe")
        )
        >= 3
    )
    assert kinds["safe in the harsher game"] and kinds["safe by the ceiling"]
