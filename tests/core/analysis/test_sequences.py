import random
import re

import numpy as np
import pytest

from lanescope.core.analysis.expert.rules import rule
from lanescope.core.analysis.expert.sequences import Matcher
from lanescope.core.tables.texts import Coded


def as_regex(pattern):
    """Over names that each end in a space."""
    steps = (re.fullmatch(r"\(?(.*?)\)?(\??)", step).groups() for step in pattern.split())
    return re.compile("".join(f"(?:(?:{names}) ){optional}" for names, optional in steps))


def by_re(replacement, names, groups):
    regexes, first = list(map(as_regex, replacement["patterns"])), 0
    while first < len(names):
        length = 0
        for end in range(first + 1, min(first + 14, len(names) + 1)):
            text = "".join(f"{name} " for name in names[first:end])
            if groups[end - 1] == groups[first] and any(each.fullmatch(text) for each in regexes):
                length = end - first
        if length:
            yield replacement["name"], first, tuple(names[first : first + length])
        first += length or 1


@pytest.mark.parametrize("name", ["affinity_api", "fusion"])
@pytest.mark.parametrize("seed", range(2))
def test_matches_are_those_of_re(name, seed):
    replacements, chance = rule(name)["replacements"], random.Random(seed)
    matcher, names = Matcher(replacements), []
    for run in chance.choices(matcher.runs, k=120):
        names += [each for each in run.names if chance.random() > 0.08]
        names += chance.choices([*run.names, "other", None], k=chance.randrange(2))
    groups = np.cumsum([chance.random() < 0.02 for _ in names])
    firsts, runs = matcher.find(Coded.of(names), groups)
    found = [
        (run.replacement["name"], first, run.names)
        for first, run in zip(firsts, map(matcher.runs.__getitem__, runs), strict=True)
    ]
    assert len(found) > 30
    assert found == [match for each in replacements for match in by_re(each, names, groups)]


def test_nothing_has_no_matches():
    assert not len(Matcher(rule("fusion")["replacements"]).find(Coded.of([]), np.zeros(0)).first)
