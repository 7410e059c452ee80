"""Choosing, for one frame, which surfaces are on the screen and where."""

from scrollrender.compose.surfaces import Surfaces
from scrollrender.kernels.compiling import kernel
from scrollrender.pixels.arrays import Ints, Records, record_type

# Something that may be drawn. Its animation frames are consecutive surfaces and BOB pictures.
ITEM = record_type(
    "surface clock "
    "carrier "  # Which row of the frame's positions it goes with.
    "playfield "  # The playfield that it is, or could be blitted into.
    "bob"  # Its first picture there.
)
DRAWN = record_type("surface x y")
SHOWN_BOB = record_type("picture x y")
NONE = -1


@kernel
def cull_items(
    items: Records,
    order: Ints,
    surfaces: Surfaces,
    phases: Ints,
    positions: Ints,
    view: tuple[int, int],
    drawn: Records,
    bobs: Records,
    bob_ends: Ints,
) -> int:
    """Fill `drawn` and return its count. `positions` has each carrier's pixel at the corner.

    Each playfield's `bobs` run from its entry in `bob_ends` to the next one.

    A BOB ends up beneath all that lies between it and its playfield. So in a frame where any of
    that overlaps it, it is drawn as a quad.
    """
    width, height = view
    drawn_count = bob_count = above_playfield = 0
    for number in order:
        item = items[number]
        phase = phases[item.clock]
        surface = surfaces[item.surface + phase]
        x = surface.left - positions[item.carrier, 0]
        y = surface.top - positions[item.carrier, 1]
        right, bottom = x + surface.width, y + surface.height
        if x >= width or y >= height or right <= 0 or bottom <= 0:
            continue
        is_bob = item.bob != NONE
        for other in range(above_playfield, drawn_count if is_bob else 0):
            below, left, top = surfaces[drawn[other].surface], drawn[other].x, drawn[other].y
            if left < right and x < left + below.width and top < bottom and y < top + below.height:
                is_bob = False
                break
        if is_bob:
            bob = bobs[bob_count]
            bob.picture, bob.x, bob.y = item.bob + phase, x, y
            bob_count += 1
        else:
            quad = drawn[drawn_count]
            quad.surface, quad.x, quad.y = item.surface + phase, x, y
            drawn_count += 1
            if item.playfield != NONE and item.bob == NONE:
                above_playfield = drawn_count
        if item.playfield != NONE:
            bob_ends[item.playfield + 1] = bob_count
    return drawn_count
