"""Writing a level's data into a folder."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from scrollrender.amiga.chipsets import MODELS
from scrollrender.export.gamedata import formats
from scrollrender.export.gamedata.claims import include_files, read_claims
from scrollrender.export.gamedata.content import GameData, GameLayer, game_data
from scrollrender.export.gamedata.includes import include_sections
from scrollrender.files.overwriting import file_key, refuse_inputs
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import Staging
from scrollrender.film.model import Film
from scrollrender.messages.errors import writing
from scrollrender.messages.notices import notice
from scrollrender.pixels.rgba import from_rgb12, to_rgb12

SKY = "sky.raw"
ACE_QUICK_BLOCKS = 2048  # From this block on, its row in the sheet overflows a signed word.
LAYER_FILES = ("map.raw", "blocks.raw", "blocks.iff", "blocks.bm", "blocks.plt", "anims.raw")
MOST_PLAYFIELDS = 2


def export_data(film: Film, machine: str, folder: Path) -> list[Path]:
    """Write the level's data, and return its files. No file is replaced until all are written."""
    data = game_data(film.shot(), MODELS[machine], len(film.overlays))
    files = {SKY: data.sky}
    for number, layer in enumerate(data.layers, 1):
        files |= _layer_files(data, layer, number)
    files = {name: content for name, content in files.items() if content}
    files |= include_files(include_sections(data, files), files)

    targets = [folder / name for name in files]
    refuse_inputs(film.file, film.files, targets)
    output = OutputFolder(folder, partial(read_claims, files))
    output.refuse_strangers(files)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with Staging() as staging:
        for target in targets:
            with writing(target):
                staging.file(target).write_bytes(files[target.name])
    _clear_leftovers(film, output, files)
    for number, layer in enumerate(data.layers, 1):
        _mention_limits(layer, number, folder)
    return targets


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else name.replace(".", f"-{number}.")


def _layer_files(data: GameData, layer: GameLayer, number: int) -> dict[str, bytes]:
    contents = (
        formats.raw_map(layer),
        formats.raw_blocks(layer),
        formats.ilbm(layer),
        formats.ace_bitmap(layer),
        formats.ace_palette(layer, data.chipset),
        formats.animations(layer),
    )
    return {_numbered(name, number): one for name, one in zip(LAYER_FILES, contents, strict=True)}


def _mention_limits(layer: GameLayer, number: int, folder: Path) -> None:
    map_file, raw, iff, bitmap, palette, _ = (_numbered(name, number) for name in LAYER_FILES)
    if (from_rgb12(to_rgb12(layer.colours.palette)) != layer.colours.palette).any():
        notice(
            f"{folder / raw}: this format rounds colours to 12 bits. "
            f"{iff} and {palette} have all 24."
        )
    if layer.blocks.cells.itemsize > 1:
        count = layer.blocks.first_animated + len(layer.blocks.animations)
        notice(
            f"{folder / map_file}: the map has {count:,} distinct blocks, so a cell takes two "
            f"bytes. For ScrollingTricks' demos, which read one, cut {count - 256:,}."
        )
        notice(
            f"{folder / bitmap}: ACE's tile index is a byte by default, which is too small for "
            f"{count:,} blocks. Build ACE with ACE_TILEBUFFER_TILE_TYPE=UWORD."
        )
    if (columns := formats.ace_columns(layer)) > 1:
        notice(
            f"{folder / bitmap}: {len(layer.planes):,} blocks are too many for the one column "
            f"that ACE's tile buffer reads, so there are {columns}."
        )
    elif len(layer.planes) > ACE_QUICK_BLOCKS:
        notice(
            f"{folder / bitmap}: ACE's tileBufferDrawTileQuick overflows from block "
            f"{ACE_QUICK_BLOCKS:,}, and this sheet has {len(layer.planes):,}. "
            f"Cut {len(layer.planes) - ACE_QUICK_BLOCKS:,}, or draw those blocks yourself."
        )


def _clear_leftovers(film: Film, folder: OutputFolder, written: Collection[str]) -> None:
    """Remove an earlier export's other files. A user's file with such a name is left alone."""
    numbers, inputs = range(1, MOST_PLAYFIELDS + 1), set(map(file_key, film.files))
    for name in (SKY, *(_numbered(name, number) for number in numbers for name in LAYER_FILES)):
        file = folder.path / name
        if name in written or not file.is_file():
            continue
        if folder.owns(name) and file_key(file) not in inputs:
            folder.remove(name)
            notice(f"{file}: removed, as it belonged to an earlier export.")
        else:
            notice(f"{file}: this is no part of the export, and is left as it was.")
