"""How a run's training goes, step by step."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from lanescope.core.demo.runs.recipes import CLASSES, Recipe

_GUESSING = math.log(len(CLASSES))
_SECONDS_PER_STEP, _SECONDS_PER_SAMPLE = 0.004, 0.00016
_START_UP_S, _RESTART_S, _WARM_UP, _STEPS_TO_NAN = 20, 45, 0.05, 40


class Moment(NamedTuple):
    step: int
    wall_time: float
    learning_rate: float
    loss: float
    gradient_norm: float
    images_per_second: float
    # The loss on unseen data, which has none of a batch's noise.
    test_loss: float

    @property
    def skill(self) -> float:
        """From 0, for guessing, to 1."""
        return 1 - self.test_loss / _GUESSING if self.test_loss < _GUESSING else 0.0

    @property
    def learnt(self) -> float:
        """The skill as the weights hold it: once the loss is NaN, so are they."""
        return math.nan if math.isnan(self.test_loss) else self.skill

    @property
    def accuracy(self) -> float:
        return 1 - (1 - 1 / len(CLASSES)) * (1 - self.skill) ** 1.4


class Sitting(NamedTuple):
    """From one start of the training script to its end."""

    # Unix seconds.
    opened: int
    moments: list[Moment]


def sittings(recipe: Recipe) -> list[Sitting]:
    checkpoint, killed = recipe.restart or (0, recipe.steps)
    first = _sitting(recipe, recipe.started, range(1, killed + 1))
    if not recipe.restart:
        return [first]
    again = round(first.moments[-1].wall_time) + _RESTART_S
    return [first, _sitting(recipe, again, range(checkpoint + 1, recipe.steps + 1))]


def _sitting(recipe: Recipe, opened: int, steps: range) -> Sitting:
    return Sitting(opened, list(_moments(recipe, opened + _START_UP_S, steps)))


def _moments(recipe: Recipe, wall_time: float, steps: range) -> Iterator[Moment]:
    draw, noise = recipe.chance(steps.start).random, 3 / math.sqrt(recipe.batch_size)
    floor, last, pace = recipe.final_loss, recipe.steps, 9 - 12 * recipe.final_loss
    for step in steps:
        done = step / last
        rate = recipe.learning_rate * min(done / _WARM_UP, (1 + math.cos(math.pi * done)) / 2)
        level = floor + (_GUESSING - floor) * math.exp(-pace * done**1.15)
        if recipe.diverges_from and (since := step - recipe.diverges_from) > 0:
            level = level * math.exp((since / 24) ** 2) if since < _STEPS_TO_NAN else math.nan
        loss = level * (1 + noise * (draw() - draw()) * min(0.15 + 2 * done, 1))
        norm = (0.4 + level) * (1 + noise * (draw() - draw()))
        if step == recipe.spike_step:
            loss, norm = 3.4, 41.0
        seconds = (_SECONDS_PER_STEP + _SECONDS_PER_SAMPLE * recipe.batch_size) * (1 + draw() / 10)
        wall_time += seconds
        test_loss = level + 0.06 * done**2
        yield Moment(step, wall_time, rate, loss, norm, recipe.batch_size / seconds, test_loss)
