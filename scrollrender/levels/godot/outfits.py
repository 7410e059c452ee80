"""A node's sprites as an actor's art, with their animations as its clips."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from PIL import Image

from scrollrender.levels.costume import DEFAULT_FRAME_MS, Clip, Costume, Outfit, check_frames
from scrollrender.levels.godot.animations import (
    HOLD_MS,
    LOOP,
    Track,
    Tracks,
    player_animations,
    player_tracks,
    schedule,
)
from scrollrender.levels.godot.appearances import look_at
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import Four
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.sprites import ANIMATED_SPRITES, frame_lists
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels, from_channels

# A track of one of these properties changes which picture a sprite shows.
PICTURE_TRACKS = ("frame", "animation", "texture", "region_rect")
POSE_TRACKS = (*PICTURE_TRACKS, "hframes", "vframes", "offset", "flip_h", "flip_v", "visible")
EDITOR_ANIMATION = "RESET"  # It only holds the values that the editor saves.
USUAL_CLIP = "default"

Clips = dict[str, Tracks]
_Pose = tuple[Quad, ...]


def has_frames(item: Item) -> bool:
    node = item.node
    is_sheet = max(node.integer("hframes"), node.integer("vframes")) > 1
    return is_sheet or node.kind in ANIMATED_SPRITES


def clips_of(sprite: SceneNode, project: Project) -> Clips:
    """Return the animations of its SpriteFrames, and of the nearest player that animates it."""
    own = dict(_own_clips(sprite, project)) if sprite.kind in ANIMATED_SPRITES else {}
    above: SceneNode | None = sprite
    while above:
        for player in (one for one in above.children.values() if one.kind == "AnimationPlayer"):
            if played := dict(_played_clips(player, sprite, project)):
                return played | own
        above = above.parent
    return own


def outfit_in_scene(
    main: Item, parts: Sequence[Item], tracks: Tracks, textures: Textures
) -> Outfit:
    """Return the art of sprites that act where they stand. `tracks` play by themselves."""
    clips = clips_of(main.node, textures.project)
    # With no clip for resting, it looks as it does in the scene.
    usual = {one.node: _posing(tracks.get(one.node, ())) for one in parts}
    look = look_at(main, {}, 0, textures)
    # The layer in which it stays applies the main sprite's tint.
    costume, box = costume_of(parts, {USUAL_CLIP: usual} | clips, look.tint, textures)
    return Outfit(costume, box.corner, bool(look.quad and look.quad.across[0] < 0))


def costume_of(
    parts: Sequence[Item], clips: Clips, layer_tint: Four, textures: Textures
) -> tuple[Costume, Rect]:
    """Return the parts drawn together, from back to front, and the box that they cover."""
    numbers: dict[_Pose, int] = {}
    durations_ms: dict[int, int] = {}
    timed = {}
    for name, tracks in clips.items():
        every = [one for own in tracks.values() for one in own]
        end_ms = max((one.cycle_ms for one in every), default=DEFAULT_FRAME_MS)
        starts = [one for one in schedule(every).times_ms if one < end_ms]
        poses = (tuple(_quads(parts, tracks, one, layer_tint, textures)) for one in starts)
        frames = tuple(numbers.setdefault(pose, len(numbers)) for pose in poses)
        lengths = tuple(end - start for start, end in pairwise([*starts, end_ms]))
        timed[name] = Clip(frames, lengths, None if all(one.loop_mode for one in every) else 1)
        durations_ms = dict(zip(frames, lengths, strict=True)) | durations_ms
    file = parts[0].node.type.file
    box = Rect.around([at for pose in numbers for one in pose for at in one.corners()] or [(0, 0)])
    box = Rect.at(*box.corner, max(box.width, 1), max(box.height, 1))
    check_frames(len(numbers), (box.width, box.height), file)
    pictures = tuple(_flattened(pose, box, file) for pose in numbers)
    return Costume(pictures, tuple(durations_ms[one] for one in numbers.values()), timed), box


def _own_clips(sprite: SceneNode, project: Project) -> Iterator[tuple[str, Tracks]]:
    speed = abs(sprite.number("speed_scale", 1.0)) or 1.0
    for name, frames in frame_lists(sprite, project).items():
        *starts, end = accumulate((1000 * one / speed for one in frames.durations_s), initial=0.0)
        length, mode = min(max(round(end), 1), HOLD_MS), LOOP if frames.loops else 0
        if starts:
            chosen = Track("animation", [0], [name], length, mode)
            yield name, {sprite: [chosen, Track("frame", starts, range(len(starts)), length, mode)]}


def _played_clips(
    player: SceneNode, sprite: SceneNode, project: Project
) -> Iterator[tuple[str, Tracks]]:
    for name in player_animations(player, project):
        tracks: Tracks = defaultdict(list)
        for node, track in player_tracks(player, name, project):
            tracks[node] += _posing([track])
        if name != EDITOR_ANIMATION and any(one.name in PICTURE_TRACKS for one in tracks[sprite]):
            yield name, dict(tracks)


def _posing(tracks: Sequence[Track]) -> list[Track]:
    """Leave out the tracks that would take an actor off its way."""
    return [one for one in tracks if one.name in POSE_TRACKS]


def _quads(
    parts: Sequence[Item], tracks: Tracks, time_ms: int, layer_tint: Four, textures: Textures
) -> Iterator[Quad]:
    for part in parts:
        quad, tint, is_visible = look_at(part, tracks, time_ms, textures)
        if quad and is_visible:
            shares = zip(tint, layer_tint, strict=True)
            red, green, blue, alpha = (own / shared if shared else 1.0 for own, shared in shares)
            yield quad._replace(picture=textures.tinted(quad.picture, (red, green, blue, alpha)))


def _flattened(pose: _Pose, box: Rect, subject: object) -> Picture:
    canvas = Image.new("RGBA", (box.width, box.height))
    for picture, x, y in (quad.stamp(subject) for quad in pose):
        if picture.pixels.size:
            part = Image.fromarray(channels(picture.colours()).astype(np.uint8))
            canvas.alpha_composite(part, (x - box.left, y - box.top))
    return Picture(from_channels(np.asarray(canvas)))
