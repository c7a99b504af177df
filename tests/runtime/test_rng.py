from collections import Counter
from itertools import permutations

import pytest

from playproof_runtime.rng import RANGE, Random, derive


@pytest.mark.parametrize(
    ("seed", "outputs"),
    [
        # From the generator's JavaScript form, which uses Math.imul.
        (0, [1144304738, 1416247, 958946056, 627933444]),
        (1, [2693262067, 11749833, 2265367787, 4213581821]),
        (2**32 - 1, [3850105811, 813802916, 3073704848, 4054706436]),
    ],
)
def test_it_is_mulberry32(seed, outputs):
    random = Random(seed)
    assert [random.next() for _ in outputs] == outputs


def test_seeds_are_the_start_of_what_sha256sum_prints():
    assert derive(7, 0, "spanner") == 0x2D79022F
    assert derive(7, 0, "열쇠") == 0xCF1ADB27


def test_a_large_bound_is_not_biased():
    # A plain remainder would put half of all draws in the lowest third.
    random, bound = Random(3), RANGE * 3 // 4
    low = sum(random.below(bound) < bound // 3 for _ in range(6000))
    assert low == pytest.approx(2000, abs=150)


def test_every_order_is_as_likely():
    random, seen = Random(5), Counter()
    for _ in range(6000):
        items = [0, 1, 2]
        random.shuffle(items)
        seen[tuple(items)] += 1
    chi_square = sum((seen[order] - 1000) ** 2 / 1000 for order in permutations(range(3)))
    assert chi_square < 20.5  # the 0.1% point of five degrees of freedom


def test_the_state_is_all_there_is():
    first = Random(9)
    first.next()
    second = Random(first.state)
    assert [first.below(100) for _ in range(9)] == [second.below(100) for _ in range(9)]
