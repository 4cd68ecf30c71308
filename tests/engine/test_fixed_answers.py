"""A seed's grade and proof never change, however the engine is tuned or built.

The grades are release 0.1.0's, and the tricky deals are those that were first dealt. A failure here
is a fault in the engine: do not record new answers.
"""

import json
from hashlib import sha256

import pytest

from rainbow_engine import VARIANTS
from rainbow_engine.grading import deal_for, grade

GRADES = {
    "rainbow": ("-e----ehe-ee---e-e--h-----e--e--h--he--h", "12b033149ff91649"),
    "rainbow-fan": ("heee--e-e-h--e-eh--eme--------e----h-ee-", "12c6ada7a783d027"),
    "canfield": ("mh---hhhhh-----h---hh---hh-h--h--h--h---", "e549f7f3a7dcc658"),
}
TRICKY = {
    "rainbow": (["try-684"], "853c8cd290081c21"),
    "rainbow-fan": (["try-343", "try-623", "try-847"], "4509045eda9400d6"),
    "canfield": (["try-1216"], "0467ce9be171b5f0"),
}


def digest(answers):
    return sha256(json.dumps(answers).encode()).hexdigest()[:16]


@pytest.mark.parametrize("variant", VARIANTS)
def test_seeds_keep_their_grades_and_solutions(variant):
    found = [grade(variant, f"deal-{n}") for n in range(40)]
    initials = "".join(graded.difficulty[0] if graded else "-" for graded in found)
    assert (initials, digest(found)) == GRADES[variant]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_seeds_are_tricky_with_the_same_solutions(variant):
    found = [deal for n in range(1300) if (deal := deal_for(variant, "tricky", [f"try-{n}"]))]
    assert ([seed for seed, _ in found], digest(found)) == TRICKY[variant]
