"""What a run gives a worker for one level, and what it gets back."""

from typing import Any, NamedTuple

from scrollrender.batch.finding.level_search import BatchLevel
from scrollrender.batch.history.receipts import Receipt
from scrollrender.batch.history.recipe import Recipe


class Task(NamedTuple):
    """One level for a worker to render or check."""

    batch_level: BatchLevel
    recipe: Recipe
    fingerprint: str
    receipt: Receipt | None  # The earlier run's receipt, if it is up to date.
    record_name: str  # The name of the level's record in the baseline.
    is_removed: bool = False  # The level is gone, so only its old files are to be drawn.

    @property
    def has_outputs(self) -> bool:
        """Whether the outputs are up to date. A level that was only checked has none."""
        return bool(self.receipt and self.receipt.outputs)


class Outcome(NamedTuple):
    """What came of one task."""

    receipt: Receipt | None = None
    difference: dict[str, Any] | None = None
    error: str | None = None
    novelty: str | None = None  # Why there is nothing to compare it with.
    repair: str | None = None  # The message for a level whose old version was broken.
    not_compared: tuple[str, ...] = ()  # A sentence for each file that has no old version.
    outdates_record: bool = False  # With --update, its record is to be written again.
    seconds: float = 0.0
