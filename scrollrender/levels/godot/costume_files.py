"""Reading an actor's art from a Godot scene, or from a SpriteFrames resource."""

from pathlib import Path

from scrollrender.levels.costume import Costume
from scrollrender.levels.godot.ordering import Item, Ordering
from scrollrender.levels.godot.outfits import USUAL_CLIP, clips_of, costume_of
from scrollrender.levels.godot.places import BODIES
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import WHITE
from scrollrender.levels.godot.scenes import SceneNode, Scenes
from scrollrender.levels.godot.sprites import ANIMATED_SPRITES, PLAIN_SPRITES
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.tile_maps import TILE_MAPS
from scrollrender.levels.images import Images
from scrollrender.messages.errors import ScrollRenderError

SPRITES = (*PLAIN_SPRITES, *ANIMATED_SPRITES)


def read_godot_costume(file: Path, images: Images) -> Costume:
    """Return the visible sprites drawn together, with the clips of the one that has most."""
    textures = Textures(project := Project(file, images))
    if not (parts := _sprites(_root(file, project), textures)):
        remedy = "Name a scene with a Sprite2D or an AnimatedSprite2D."
        raise ScrollRenderError(f"{file}: it shows no sprite. {remedy}")
    clips = max((clips_of(one.node, project) for one in parts), key=len)
    costume, _ = costume_of(parts, clips or {USUAL_CLIP: {}}, WHITE, textures)
    if not any(one.colours().any() for one in costume.pictures):
        raise ScrollRenderError(f"{file}: its sprites have no pictures. Give them textures.")
    return costume if clips else costume._replace(clips={})


def is_one_figure(file: Path, images: Images) -> bool:
    """Say whether a scene is a character, rather than a level."""
    textures = Textures(project := Project(file, images))
    root = _root(file, project)
    if any(one.kind in TILE_MAPS for one in root.walk()):
        return False
    parts = _sprites(root, textures)
    is_whole = root.kind.endswith((*BODIES, *SPRITES)) or len(parts) == 1
    return is_whole and any(clips_of(one.node, project) for one in parts)


def _root(file: Path, project: Project) -> SceneNode:
    document = project.document(file)
    if document.is_scene:
        return Scenes(project).tree(file)
    place = document.resource.type
    if document.resource.kind != "SpriteFrames":
        raise place.error(f"this is a {place.value}", "Name a SpriteFrames resource, or a scene.")
    frames = place._replace(value=document.resource)
    return SceneNode(place._replace(value="AnimatedSprite2D"), {"sprite_frames": frames})


def _sprites(root: SceneNode, textures: Textures) -> list[Item]:
    items = (stroke.item for stroke in Ordering({}, {}, textures).strokes(root))
    return [one for one in items if one.node.kind in SPRITES and one.stance.is_visible]
