"""Describing a comparison for the reports, in words, figures and pictures."""

from collections.abc import Callable
from typing import Any, NamedTuple

from scrollrender.compare.films import Comparison
from scrollrender.compare.panels import (
    changes_sheet,
    overview,
    panels,
    region_crops,
    region_panels,
    same_size,
)
from scrollrender.compare.regions import SIDES, box_around
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect

MOST_REGIONS, MOST_CROPS = 200, 12

# It takes a picture's part of the file name, the picture and a scale, and returns the whole name.
SavePicture = Callable[[str, Frame, int], str]


class _Example(NamedTuple):
    """The one area that is shown as an example of the whole difference."""

    area: Rect
    pixels: int
    sentence: str
    picture: Frame


def describe_difference(comparison: Comparison, save: SavePicture) -> dict[str, Any]:
    """Return the `difference` of report.json, and save the pictures that it names."""
    changes, frames = comparison.level, comparison.changed_frames
    length = max(map(len, comparison.played))
    example = _largest_change(comparison)
    sentences = [*comparison.remarks(), example.sentence]
    if changes.regions:
        sentences.append(f"{counted(len(changes.regions), 'region')} changed in the level.")
    if frames:
        sentences.append(
            f"{len(frames):,} of {counted(length, 'frame')} changed, from frame {frames[0]}."
        )

    def pair(name: str, before: Colours, after: Colours) -> dict[str, str]:
        sides = {"before": before, "after": after}
        return {side: save(f"/{name}-{side}", Frame(one), 1) for side, one in sides.items()}

    regions = [_box(one.area) | {"pixels": one.pixels} for one in changes.regions[:MOST_REGIONS]]
    for rank, region in enumerate(changes.regions[:MOST_CROPS]):
        crop, before, after = region_crops(region)
        regions[rank] |= pair(str(rank + 1), before, after) | {"crop": list(_box(crop).values())}
    whole = None
    if regions:
        (area, before), (_, after) = (overview(changes, side) for side in SIDES)
        whole = pair("level", before, after) | _box(area)
    return {
        "frame": frames[0] if frames else None,
        **_box(example.area),
        "pixels": example.pixels,
        "message": " ".join(filter(None, sentences)),
        "picture": save("", example.picture, 2),
        "frames": len(frames),
        "frames_in_path": length,
        "overview": whole,
        "regions": regions,
        "region_count": len(changes.regions),
    }


def _box(area: Rect) -> dict[str, Any]:
    return {"x": area.left, "y": area.top, "width": area.width, "height": area.height}


def _largest_change(comparison: Comparison) -> _Example:
    """Prefer a region to a frame, which may catch only the edge of a change."""
    changes, frames = comparison.level, comparison.changed_frames
    if changes.regions:
        region = changes.regions[0]
        opening = "The level" if frames else "Off the path, the level"
        verb = "differs most" if len(changes.regions) > 1 else "differs"
        sentence = f"{opening} {verb} in {region}."
        return _Example(region.area, region.pixels, sentence, region_panels(region))
    if frames:
        return _in_frame(comparison, comparison.most_changed_frame)
    return _Example(changes.scene.limits, 0, "", changes_sheet(changes, comparison.remarks()))


def _in_frame(comparison: Comparison, number: int) -> _Example:
    old, new = comparison.played
    before, after = same_size(*comparison.pictures(number))
    moment = new.moment(min(number, len(new) - 1))
    shot = new.shots[new.shots_at(moment)[-1]]
    left, top = shot.timeline.camera[moment - shot.first].tolist()
    changed = before != after
    pixels = int(changed.sum())
    box = box_around(changed) if pixels else Rect(0, 0, *changed.shape[::-1])
    area = box.moved(left, top)
    differs = f"Frame {number} differs in {counted(pixels, 'pixel')}"
    if number >= min(len(old), len(new)):
        sentence = f"Only one of the paths has frame {number}, so their last frames are shown."
    elif shot.framing.depends_on_scale:  # The frame's pixels are not the level's.
        area = Rect.at(left, top, *shot.framing.view)
        sentence = f"{differs}, with the view at {left},{top}."
    else:
        sentence = (
            f"{differs}, within {area.width}x{area.height} at {area.left},{area.top} in the level."
        )
    return _Example(area, pixels, sentence, panels(before, after, box))
