"""Refusing a layer's name that no level of a batch has."""

import os
from collections.abc import Iterable, Iterator

from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.messages.errors import ScrollRenderError


def with_layer_names_checked(
    plan: Plan, outcomes: Iterable[tuple[Task, Outcome]]
) -> Iterator[tuple[Task, Outcome]]:
    """Pass the outcomes on, and raise at the end if a name matched in none of their levels."""
    seen = []
    held = []  # A mistyped name must not be recorded in a baseline.
    known: set[str] = set()
    lacking: set[str] = set()
    for task, outcome in outcomes:
        seen.append((task, outcome))
        held.append((task, outcome))
        if receipt := outcome.receipt:
            known.update(name.casefold() for name in receipt.layers)
            lacking.update(name.casefold() for name in receipt.wanted_layers)
            lacking -= known
        if not (plan.update and lacking):
            yield from held
            held = []
    if lacking and _may_refuse(plan) and all(outcome.receipt for _, outcome in seen):
        raise ScrollRenderError("\n".join(_problems(seen)))
    yield from held


def _may_refuse(plan: Plan) -> bool:
    """Say whether the run sees every level, and is no check that a stored baseline must pass."""
    if plan.shard[1] > 1:
        return False
    is_acceptance = len(plan.inputs) == 1 and os.path.isfile(plan.inputs[0])  # noqa: PTH113
    return not plan.baseline or (plan.update and not is_acceptance)


def _problems(outcomes: Iterable[tuple[Task, Outcome]]) -> Iterator[str]:
    from scrollrender.film.layer_names import LayerNames, unmatched  # Slow to import.

    levels = []
    places: dict[str, str] = {}
    for task, outcome in outcomes:
        if receipt := outcome.receipt:
            wanted = receipt.wanted_layers
            levels.append(LayerNames(task.batch_level.file, tuple(receipt.layers), tuple(wanted)))
            places = wanted | places
    for name, problem in unmatched(levels).items():
        yield f"{places[name]}: {problem}" if places[name] else problem
