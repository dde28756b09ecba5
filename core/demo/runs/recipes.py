"""What each run tries, and what befalls it."""

import random
from dataclasses import dataclass

CLASSES = ("disc", "square", "diamond", "ring", "cross", "bar")
SAMPLES, TEST_SAMPLES, EPOCHS, DEVICES = 12_800, 1_200, 10, 2
_FIRST_START, _BETWEEN_RUNS = 1_750_000_000, 600


@dataclass(frozen=True)
class Recipe:
    name: str
    optimizer: str
    learning_rate: float
    batch_size: int
    # Where the training loss ends up, if all goes well.
    final_loss: float
    weight_decay: float = 0.05
    flips_images: bool = True
    spike_step: int | None = None
    diverges_from: int | None = None
    # The step of the checkpoint that it goes on from, and the step at which it had been killed.
    restart: tuple[int, int] | None = None

    @property
    def steps_per_epoch(self) -> int:
        return SAMPLES // self.batch_size

    @property
    def steps(self) -> int:
        return EPOCHS * self.steps_per_epoch

    @property
    def started(self) -> int:
        return _FIRST_START + _BETWEEN_RUNS * (*RECIPES, PYTORCH).index(self)

    def chance(self, purpose: object) -> random.Random:
        """Unlike numpy's generators, its `random` gives the same numbers in every version."""
        return random.Random(f"{self.name} {purpose}")


# The first has the profile.
RECIPES = (
    Recipe("adamw_baseline", "AdamWeightDecay", 0.001, 64, 0.11),
    Recipe("adamw_spike", "AdamWeightDecay", 0.003, 64, 0.08, 0.1, spike_step=1_237),
    Recipe("lamb_large_batch", "Lamb", 0.005, 128, 0.17, 0.01),
    Recipe("momentum_diverged", "Momentum", 0.2, 128, 0.2, 0, diverges_from=600),
    Recipe("momentum_resumed", "Momentum", 0.02, 64, 0.26, 0.0005, restart=(1_000, 1_150)),
    Recipe("sgd_small_batch", "SGD", 0.01, 50, 0.45, 0, flips_images=False),
)
PYTORCH = Recipe("pytorch_port", "AdamW", 0.001, 128, 0.13)
