"""The disk's image: the boot block, the player and the game, with no file system."""

import struct
from pathlib import Path

from scrollrender.amiga.chipsets import MODELS
from scrollrender.export.disk.game import GameImage
from scrollrender.messages.errors import ScrollRenderError

DISK_BYTES = 901_120
BOOT_BYTES, SECTOR_BYTES = 1024, 512
SIZES_AT = 16  # The offset at which the boot block reads the sizes to load and allocate.
# The system may have taken this much of an A500's chip RAM when the boot block runs.
SYSTEM_BYTES = 64 * 1024
REMEDIES = {
    "blocks": "distinct blocks or colours, as with --hide-layer",
    "map": "the level's size",
    "path": "the path's length or its fades",
}


def player_bytes() -> bytes:
    """Return the machine code that was assembled from `player.s`."""
    return Path(__file__).with_name("player.bin").read_bytes()


def disk_image(game: GameImage, subject: object) -> bytes:
    loaded = player_bytes() + game.data
    load_bytes = -(-(len(loaded) - BOOT_BYTES) // SECTOR_BYTES) * SECTOR_BYTES
    chip_bytes = max(len(loaded) - BOOT_BYTES + game.blank_bytes, load_bytes)
    room = MODELS["a500"].chip_bytes - SYSTEM_BYTES
    if chip_bytes > room:
        sizes = ", ".join(f"{name} {size:,}" for name, size in game.parts.items())
        of_disk = f", and a disk holds {DISK_BYTES:,}" if len(loaded) > DISK_BYTES else ""
        remedy = REMEDIES[max(REMEDIES, key=game.parts.__getitem__)]
        raise ScrollRenderError(
            f"{subject}: it needs {chip_bytes:,} bytes of chip RAM ({sizes}). An A500 has {room:,} "
            f"beside its system{of_disk}. Cut {remedy}."
        )
    disk = bytearray(loaded.ljust(DISK_BYTES, b"\0"))
    struct.pack_into(">II", disk, SIZES_AT, load_bytes, chip_bytes)
    total = sum(struct.unpack_from(f">{BOOT_BYTES // 4}I", disk))
    # The boot block's checksum is a sum with its carries added back in.
    struct.pack_into(">I", disk, 4, -total % 0xFFFFFFFF)
    return bytes(disk)
