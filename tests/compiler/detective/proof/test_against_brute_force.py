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
    assert kinds["odds between, rolled each_search"]
    assert kinds["safe in the harder game"] and kinds["safe by the ceiling"]
