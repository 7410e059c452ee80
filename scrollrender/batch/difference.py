"""How a level's look differs from an older one, in words, figures and pictures."""

from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.arrays import Colours
from scrollrender.batch.discovery import DIFFERENCE
from scrollrender.batch.looks import Look
from scrollrender.batch.replay import frame_hash
from scrollrender.compare.panels import changes_sheet, panels, region_panels, same_size
from scrollrender.compare.regions import (
    LevelChanges,
    box_around,
    compare_levels,
    described,
    region_crops,
)
from scrollrender.compare.whole import distinct_shots
from scrollrender.errors import counted, writing
from scrollrender.export import player_for
from scrollrender.film.model import Film
from scrollrender.geometry import Rect
from scrollrender.output.staging import Staging
from scrollrender.output.stills import write_png
from scrollrender.pixels.frame import Frame

MOST_REGIONS, MOST_CROPS = 200, 12
NO_BEFORE = "The recorded files are incomplete, so there is no true 'before'."
INEXACT = "This version draws the recorded files differently, so 'before' is not exact."


class Version(NamedTuple):
    film: Film | None  # None if it can no longer be drawn.
    look: Look


class _Finding(NamedTuple):
    area: Rect
    pixels: int
    verdict: str
    picture: Frame
    is_exact: bool = True


def describe_difference(
    film: Film, look: Look, old: Version, out: Path, stem: str
) -> dict[str, Any]:
    """Writes the pictures that it names."""
    number, changes = look.first_changed_frame(old.look), _level_changes(old.film or film, film)
    frames, count, was = look.changed_frames(old.look), len(film), len(old.look.frames or [])
    finding = _in_level(changes) if number is None else _in_frame(film, old, number, changes)
    sentences = [finding.verdict]
    if was != count:
        sentences.append(f"The path had {counted(was, 'frame')} and now has {count:,}.")
    if frames:
        sentences.append(f"{frames:,} of {counted(max(count, was), 'frame')} changed.")
    if changes.regions:
        sentences.append(f"{counted(len(changes.regions), 'region')} changed in the level.")
    if not (old.film and finding.is_exact):
        sentences.append(INEXACT if old.film else NO_BEFORE)

    def saved(name: str, frame: Frame, scale: int = 1) -> str:
        file = out / f"{stem}{DIFFERENCE}{name}.png"
        with writing(file):
            file.parent.mkdir(exist_ok=True)
        with Staging() as staging, writing(file):
            write_png(staging.file(file), frame, scale)
        return f"{stem}{DIFFERENCE}{name}.png"

    def pair(name: str, before: Colours, after: Colours) -> dict[str, str]:
        return {
            side: saved(f"/{name}-{side}", Frame(one))
            for side, one in (("before", before), ("after", after))
        }

    regions: list[dict[str, Any]] = [
        _placed(one.area) | {"pixels": one.pixels} for one in changes.regions[:MOST_REGIONS]
    ]
    for rank, region in enumerate(changes.regions[:MOST_CROPS]):
        crop, before, after = region_crops(changes, region)
        regions[rank] |= pair(str(rank + 1), before, after) | {"crop": list(_placed(crop).values())}
    return {
        "frame": number,
        **_placed(finding.area),
        "pixels": finding.pixels,
        "message": " ".join(sentences),
        "picture": saved("", finding.picture, 2),
        "frames": frames,
        "frames_in_path": max(count, was),
        "overview": pair("level", *changes.overviews) | _placed(changes.area) if regions else None,
        "regions": regions,
        "region_count": len(changes.regions),
    }


def _placed(area: Rect) -> dict[str, Any]:
    return {"x": area.left, "y": area.top, "width": area.width, "height": area.height}


def _level_changes(old: Film, new: Film) -> LevelChanges:
    """Of a film, the first level that differs."""
    for shots in zip(distinct_shots(old), distinct_shots(new), strict=False):
        if (changes := compare_levels(*shots)).regions:
            break
    return changes


def _in_level(changes: LevelChanges) -> _Finding:
    if not changes.regions:
        verdict = "the whole level differs, but no pixel shows it: a parallax or a timing, perhaps."
        return _Finding(changes.area, 0, verdict, changes_sheet(changes))
    region = changes.regions[0]
    verdict = f"off the path, the level differs in {described(region)}."
    return _Finding(region.area, region.pixels, verdict, region_panels(changes, region))


def _in_frame(film: Film, old: Version, number: int, changes: LevelChanges) -> _Finding:
    before, after = (
        player_for(one).frame(min(number, len(one) - 1)).enlarged()
        for one in (old.film or film, film)
    )
    hashes = old.look.frames or []
    is_exact = frame_hash(before) == hashes[min(number, len(hashes) - 1)]
    moment = film.moment(min(number, len(film) - 1))
    placed = film.shots[film.shots_at(moment)[-1]]
    left, top = placed.timeline.camera[moment - placed.first].tolist()
    old_colours, new_colours = same_size(before.colours(), after.colours())
    changed = old_colours != new_colours
    pixels = int(changed.sum())
    box = box_around(changed) if pixels else Rect(0, 0, *changed.shape[::-1])
    area = box.moved(left, top)
    if number >= min(len(film), len(hashes)):
        verdict = f"only one of the paths has frame {number}, so their last frames are shown."
    elif not pixels:
        verdict = f"frame {number} differs, with the view at {left},{top}."
    elif film.framing_of(placed).depends_on_scale:  # Its pixels are not the level's.
        area = (
            changes.regions[0].area if changes.regions else Rect.at(left, top, *placed.framing.view)
        )
        verdict = (
            f"frame {number} differs in {counted(pixels, 'pixel')}, with the view at {left},{top}."
        )
    else:
        verdict = (
            f"frame {number} differs in {counted(pixels, 'pixel')}, "
            f"within {area.width}x{area.height} at {area.left},{area.top} in the level."
        )
    return _Finding(area, pixels, verdict, panels(old_colours, new_colours, box), is_exact)
