"""A scene's tree of nodes, with the scenes that it instances or inherits grafted in."""

from dataclasses import dataclass, field
from pathlib import Path

from scrollrender.levels.godot.project import External, Project
from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.text import Entry, Section
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.limits import NESTING, SCENE_NODES


@dataclass(eq=False)
class SceneNode(Properties):
    name: str = ""
    children: dict[str, "SceneNode"] = field(default_factory=dict)  # In their order.
    parent: "SceneNode | None" = None
    omitted: frozenset[str] = frozenset()  # The nouns for what only the engine could draw of it.

    def adopt(self, child: "SceneNode", index: int | None = None) -> None:
        child.parent = self
        self.children[child.name] = child
        if index is not None and 0 <= index < len(self.children) - 1:
            *names, _ = self.children
            names.insert(index, child.name)
            self.children = {name: self.children[name] for name in names}

    def find(self, path: str) -> "SceneNode | None":
        node: SceneNode | None = self
        for name in path.split("/"):
            if node and name not in ("", "."):
                node = node.parent if name == ".." else node.children.get(name)
        return node

    def walk(self) -> list["SceneNode"]:
        """Return this node and all below it, in the tree's order."""
        found, waiting = [], [self]
        while waiting:
            found.append(waiting.pop())
            waiting += reversed(found[-1].children.values())
        return found


class Scenes:
    """A project's scenes. Each file is built once, and copied for each instance."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._built: dict[Path, SceneNode] = {}
        self._sizes: dict[Path, int] = {}  # How many nodes each built scene has.
        self._open: list[Path] = []
        self._count = 0

    def tree(self, file: Path) -> SceneNode:
        if file not in self._built:
            self._open.append(file)
            NESTING.check(len(self._open), file)
            self._built[file] = self._build(file)
            self._sizes[file] = len(self._built[file].walk())
            self._open.pop()
        return self._built[file]

    def instances(self, reference: Entry, count: int) -> list[SceneNode]:
        """Return new copies of a scene. One that is left out is a plain, empty node."""
        scene, size = self._referred(reference)
        place = f"{reference.file}:{reference.line}"
        self._count += size * count
        SCENE_NODES.check(self._count, place)
        return [_copy(scene, place, 0) for _ in range(count)]

    def _referred(self, reference: Entry) -> tuple[SceneNode, int]:
        """Return a scene, and the number of its nodes."""
        if not isinstance(reference.value, External):
            return _stand_in(reference, "embedded scene"), 1
        file, place = self._project.file_of(reference.value), f"{reference.file}:{reference.line}"
        if file in self._open:
            raise endless_instancing(reference, file)
        if self._project.images.skips_level(file, place):
            return _stand_in(reference), 1
        if self._project.is_binary(file) or file.suffix.lower() != ".tscn":
            return _stand_in(reference, "binary resource"), 1
        return self.tree(file), self._sizes[file]

    def _build(self, file: Path) -> SceneNode:
        document = self._project.document(file)
        if not (document.is_scene and document.nodes):
            raise document.resource.type.error("this is no scene with nodes", "Name a .tscn file.")
        first, *others = document.nodes
        root = self._new_node(first) or _stand_in(first.tag)
        for section in others:
            header = Properties(section.tag, section.fields)
            # Godot too passes over what was written for a node that its scene no longer has.
            if not (parent := root.find(header.text("parent"))):
                continue
            if node := self._new_node(section):
                index = str(header.value("index", "")).partition(".")[0]
                parent.adopt(node, int(index) if index.isdecimal() and len(index) < 9 else None)
            elif node := parent.children.get(header.text("name")):
                node.entries = {**node.entries, **section.entries}
        return root

    def _new_node(self, section: Section) -> SceneNode | None:
        """Return None for a section that only changes a node of an instanced scene."""
        header = Properties(section.tag, section.fields)
        if "instance" in header:
            (node,) = self.instances(header.entries["instance"], 1)
            node.entries = {**node.entries, **section.entries}
        elif "type" in header:
            node = SceneNode(section.tag._replace(value=header.text("type")), section.entries)
        else:
            return None
        node.name = header.text("name")
        return node


def endless_instancing(reference: Entry, file: Path) -> ScrollRenderError:
    return reference.error(f"{file.name} instances itself", "Remove that instance.")


def _copy(node: SceneNode, place: str, depth: int) -> SceneNode:
    NESTING.check(depth, place)
    copy = SceneNode(node.type, node.entries, node.name, omitted=node.omitted)
    for child in node.children.values():
        copy.adopt(_copy(child, place, depth + 1))
    return copy


def _stand_in(place: Entry, *omitted: str) -> SceneNode:
    return SceneNode(place._replace(value="Node2D"), {}, omitted=frozenset(omitted))
