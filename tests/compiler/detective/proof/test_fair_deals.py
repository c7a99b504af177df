import subprocess
import sys
from dataclasses import replace

from playproof.detective.proof import fair_deals
from playproof_runtime import Tables
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.records import Dealing
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.detective.solver.dealing import DealTester
from tests.compiler.detective.writing import manor
from tests.compiling import checked
from tests.runtime.detective.builders import refusal_of

TIGHT = manor("ap.cost: 3 quick, 6 thorough, 8 exhaustive")


def compiled(source):
    return Tables.from_json(checked(source).tables.to_json()).get(Case)


def test_compiled_deals_are_the_solvers_and_saves_go_both_ways():
    table = compiled(TIGHT)
    without = replace(table, fair_deals=None)
    saves = [Investigation.start(table, seed).save() for seed in range(40)]
    assert saves == [Investigation.start(without, seed).save() for seed in range(40)]
    assert table.fair_deals.tests and sum(save["deal"] > 0 for save in saves) > 15


def test_a_case_with_ap_to_spare_stays_at_version_1():
    assert checked(manor()).tables.to_json()["version"] == 1


def test_compiled_tables_are_dealt_without_loading_the_solver(tmp_path):
    program = (
        "import sys; from playproof_runtime import Host, load_tables\n"
        "for path in sys.argv[1:]: assert Host(load_tables(path)).handle({'do': 'start'})['ok']\n"
        "assert not [name for name in sys.modules if 'detective.solver' in name]"
    )
    for name, source in (("tight", TIGHT), ("roomy", manor())):
        (tmp_path / name).write_bytes(checked(source).tables.to_bytes())
    subprocess.run([sys.executable, "-c", program, tmp_path / "tight", tmp_path / "roomy"], check=True)


def test_past_the_limits_the_deals_are_left_to_the_solver(monkeypatch):
    monkeypatch.setattr(fair_deals, "MAX_TESTS", 1)
    assert compiled(TIGHT).fair_deals is None


def test_a_solver_that_gives_up_refuses_and_never_deals_otherwise():
    table = compiled(TIGHT)
    rules = replace(table, fair_deals=None).rules
    assert deal_number(rules, 1, DealTester(rules)) == deal_number(table.rules, 1)
    assert refusal_of(deal_number, rules, 1, DealTester(rules, states=1)).code == "no_fair_deal"


def test_a_game_that_a_weaker_dealer_began_with_a_later_deal_is_honest():
    table = compiled(TIGHT)
    later = deal_number(table.rules, 1) + 3
    game = Investigation(Progress(table.rules, 1, later), Dealing(1, later, table.rules.dealing_hash))
    game.search("study", "quick")
    assert Investigation.load(table, game.save()).save() == game.save()
