"""Which levels a batch has, and which it has lost."""

import unicodedata

from scrollrender.batch.baseline import Baseline
from scrollrender.batch.discovery import discover
from scrollrender.batch.plan import Plan
from scrollrender.batch.register import Register, register_levels
from scrollrender.batch.removals import removed_since
from scrollrender.batch.scope import Scope, real
from scrollrender.errors import ScrollRenderError
from scrollrender.notices import muted


def find_levels(plan: Plan, scope: Scope, baseline: Baseline | None) -> Register:
    entries = discover(scope, as_worlds=bool(plan.flags.get("world")))
    labels = baseline.labels() if baseline else []
    # To name a level that is gone is to ask about its record.
    there = [entry for entry in entries if real(entry.file).exists()]
    register = register_levels(scope, there, labels)
    if plan.revision:
        register = register._replace(removed=removed_since(plan, plan.revision, scope, there))
    gone = {unicodedata.normalize("NFC", str(one.identity.file)) for one in register.removed}
    mistyped = [
        one
        for one in entries
        if not real(one.file).exists()
        and unicodedata.normalize("NFC", str(real(one.file))) not in gone
    ]
    if mistyped:
        with muted():
            register = register_levels(scope, there + mistyped, labels)._replace(
                removed=register.removed
            )
    if not (register.entries or register.removed):
        raise ScrollRenderError(
            "no levels were found. Give .tmx, .tmj, .world or .ldtk files, or their folder."
        )
    return register
