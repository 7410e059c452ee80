"""A Godot project: its settings, and its files with their references resolved."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from scrollrender.levels.godot.paths import PROJECT_FILE, named_file, project_file
from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.text import BINARY_MARKS, Call, Entry, Section, parse_sections
from scrollrender.levels.godot.uids import TEXT_SUFFIXES, file_for
from scrollrender.levels.images import Images
from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.sources import MissingFile
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.colours import pack
from scrollrender.pixels.geometry import Size

Result = TypeVar("Result")


class External(NamedTuple):
    """A reference to another file, which is looked for only if something is drawn from it."""

    path: Entry
    uid: str


class Document(NamedTuple):
    """A scene's or a resource's file."""

    is_scene: bool
    nodes: list[Section]
    resource: Properties


class Omitting(Protocol):
    """A node, with the nouns for those parts of it that only the engine could draw."""

    omitted: frozenset[str]


class Project:
    def __init__(self, scene: Path, images: Images) -> None:
        self.images, self._sources = images, images.sources
        self.omitted: Counter[str] = Counter()  # What only the engine could draw, by its noun.
        self._documents: dict[Path, Document] = {}
        self._results: dict[object, object] = {}
        self._files: dict[tuple[Path, str], Path] = {}
        if not (file := project_file(scene, self._sources)):
            raise ScrollRenderError(
                f"{scene}: there is no {PROJECT_FILE} in its folder or above it, so res:// leads "
                "nowhere. Render the scene where it lies in its project."
            )
        self._root = file.parent
        sections = parse_sections(self._sources.read(file), file)
        entries = {
            f"{section.tag.value}/{key}": entry
            for section in sections
            for key, entry in section.entries.items()
        }
        self._settings = Properties(sections[0].tag, entries)
        self.is_godot_3 = self._settings.integer("/config_version", 5) < 5

    @property
    def viewport(self) -> Size:
        prefix, width, height = ("", 1024, 600) if self.is_godot_3 else ("viewport_", 1152, 648)
        return (
            max(self._settings.integer(f"display/window/size/{prefix}width", width), 1),
            max(self._settings.integer(f"display/window/size/{prefix}height", height), 1),
        )

    @property
    def clear_colour(self) -> int:
        group = "" if self.is_godot_3 else "defaults/"
        name = f"rendering/environment/{group}default_clear_color"
        red, green, blue, _ = self._settings.four(name, (0.3, 0.3, 0.3, 1.0))
        return pack(*(round(255 * min(max(one, 0), 1)) for one in (red, green, blue)))

    @contextmanager
    def omitting_from(self, node: Omitting) -> Iterator[None]:
        """Keep what is omitted meanwhile with this node, which may turn out to be hidden."""
        outer, self.omitted = self.omitted, Counter()
        try:
            yield
        finally:
            node.omitted |= {noun for noun, count in self.omitted.items() if count}
            self.omitted = outer

    def file_of(self, external: External) -> Path:
        named = named_file(external.path.value, external.path.file, self._root)
        if (key := (named, external.uid)) not in self._files:
            uid = external.uid
            self._files[key] = file_for(uid, named, self._root, self._sources) if uid else named
        return self._files[key]

    def is_binary(self, file: Path) -> bool:
        return self._sources.read(file).startswith(BINARY_MARKS)

    def document(self, file: Path) -> Document:
        if file not in self._documents:
            self._documents[file] = read_document(self._sources.read(file), file)
        return self._documents[file]

    def resource(self, value: Any) -> Properties | None:
        """Return the resource that a property holds. Raise FaultyArt if its file is missing."""
        if not isinstance(value, External):
            return value if isinstance(value, Properties) else None
        file = self.file_of(value)
        is_text = file.suffix.lower() in TEXT_SUFFIXES
        try:
            if is_text:  # Any other could not be drawn, whether or not it is there.
                self._sources.read(file, f"{value.path.file}:{value.path.line}")
        except MissingFile as error:
            raise FaultyArt(Fault.missing(error.problem, error.remedy)) from error
        if not is_text or self.is_binary(file):
            self.omitted["binary resource"] += 1
            return None
        return self.document(file).resource

    def remembered(self, read: Callable[[Properties], Result], resource: Properties) -> Result:
        """Return `read(resource)`, which is worked out once for all the nodes that share it."""
        if (read, resource) not in self._results:
            self._results[read, resource] = read(resource)
        return cast(Result, self._results[read, resource])

    def optional_resource(self, value: Any) -> Properties | None:
        """Return a resource without which a node still shows, such as a material."""
        try:
            return self.resource(value)
        except FaultyArt:
            self.omitted["missing resource"] += 1
            return None


def read_document(data: bytes, file: Path) -> Document:
    before, *sections = parse_sections(data, file)
    if before.entries or not sections or sections[0].tag.value not in ("gd_scene", "gd_resource"):
        raise before.tag.error("this is no scene or resource of Godot 3 or 4")
    header = Properties(sections[0].tag, sections[0].fields)
    known: dict[tuple[str, str], Any] = {}
    nodes, resource = [], Properties(header.entries.get("type", header.type), {})
    for tag, fields, entries in sections[1:]:
        section = Section(tag, _resolved(fields, known), _resolved(entries, known))
        facts = Properties(tag, fields)
        if tag.value == "ext_resource":
            path = tag._replace(value=facts.text("path"))
            known["ExtResource", str(facts.value("id"))] = External(path, facts.text("uid"))
        elif tag.value == "sub_resource":
            kind = tag._replace(value=facts.text("type"))
            known["SubResource", str(facts.value("id"))] = Properties(kind, section.entries)
        elif tag.value == "node":
            nodes.append(section)
        elif tag.value == "resource":
            resource = Properties(resource.type, section.entries)
    return Document(header.kind == "gd_scene", nodes, resource)


def _resolved(entries: dict[str, Entry], known: dict[tuple[str, str], Any]) -> dict[str, Entry]:
    """Put what each ExtResource and SubResource refers to in its place."""

    def resolve(value: Any, entry: Entry) -> Any:
        if isinstance(value, Call) and value.name in ("ExtResource", "SubResource"):
            if (key := (value.name, "".join(map(str, value.arguments)))) not in known:
                raise entry.error(f"no earlier line declares this {value.name}")
            return known[key]
        if isinstance(value, list):
            return [resolve(one, entry) for one in value]
        if isinstance(value, dict):
            return {key: resolve(one, entry) for key, one in value.items()}
        return value

    return {
        name: Entry(resolve(entry.value, entry), entry.file, entry.line)
        for name, entry in entries.items()
    }
