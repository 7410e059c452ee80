"""What real hardware allows. The emulation itself has none of these limits."""

from typing import NamedTuple

from scrollrender.pixels.geometry import Size

# For each fetch mode: the whole fetches between the horizontal blank and the line's last slot, with
# room from DDFSTRT $18 for the one that scrolling hides.
WIDEST_VIEWS = {1: 368, 2: 352, 4: 320}


class Chipset(NamedTuple):
    name: str
    planes: int
    dual_planes: int  # The planes that each of two playfields can have.
    colour_bits: int
    fetches: tuple[int, ...]

    def colours(self, playfields: int) -> int:
        """Return how many colours each playfield has. Dual ones lose one to transparency."""
        return 1 << self.planes if playfields < 2 else (1 << self.dual_planes) - 1


class Standard(NamedTuple):
    name: str
    lines: int
    blanked_lines: int
    slots: int  # Colour clocks in a frame.
    fps: int
    screen: Size  # The usual screen, with no overscan.


class Model(NamedTuple):
    name: str
    chipset: str
    chip_bytes: int


class Hardware(NamedTuple):
    """The machine that a budget is measured against."""

    machine: str
    standard: str = "pal"
    buffers: int = 1


CHIPSETS = {"ocs": Chipset("OCS", 5, 3, 12, (1,)), "aga": Chipset("AGA", 8, 4, 24, (1, 2, 4))}
PAL = Standard("PAL", 313, 26, 71_051, fps=50, screen=(320, 256))
NTSC = Standard("NTSC", 263, 20, 59_832, fps=60, screen=(320, 200))
STANDARDS = {"pal": PAL, "ntsc": NTSC}
MODELS = {
    "a500": Model("A500", "ocs", 512 * 1024),
    "a1200": Model("A1200", "aga", 2 * 1024 * 1024),
}
REFRESH_SLOTS = 4  # Memory refresh takes these on every line.
COPPER_SLOTS, COPPER_BYTES = 2, 4  # The cost of one instruction.


def display_objections(
    chipset: Chipset, standard: Standard, view: Size, fetch: int, playfields: int
) -> list[str]:
    """Return the reasons why the hardware cannot show this view, each with a remedy."""
    objections = []
    widest, tallest = WIDEST_VIEWS[fetch], standard.lines - standard.blanked_lines
    if view[0] > widest or view[1] > tallest:
        mode = f" at {fetch}x fetch" if fetch > 1 else ""
        remedy = ", or --fetch 1" if widest < view[0] <= WIDEST_VIEWS[1] else ""
        objections.append(
            f"a {view[0]}×{view[1]} view is larger than the {widest}×{tallest} that "
            f"a scrolling {standard.name} screen can show{mode}. Choose a smaller --view{remedy}."
        )
    if fetch not in chipset.fetches:
        objections.append(
            f"{chipset.name} has no {fetch}x fetch, which came with AGA. Use --fetch 1."
        )
    if playfields > 2:
        objections.append(
            f"{playfields} scroll speeds need {playfields} playfields, and {chipset.name} has two. "
            "Drop layers with --hide-layer, or give them equal parallax."
        )
    return objections
