"""A playfield on a machine of its own."""

from scrollrender.bake.playfield import Playfield
from scrollrender.bake.scrolling import ScrollPlan
from scrollrender.pixels.arrays import Bytes, Records
from scrollrender.scrollers.machine import Machine
from scrollrender.settings.limits import VIEW_SIDE


class RunningPlayfield:
    def __init__(
        self, playfield: Playfield, plan: ScrollPlan, lanes: Bytes, logged_blits: int
    ) -> None:
        self.playfield, self._lanes = playfield, lanes
        self.machine = Machine(
            plan.scroller,
            plan.screen,
            playfield.block_map,
            playfield.sheet,
            shown=playfield.first_blocks.copy(),
            bob_pictures=playfield.bob_pictures,
            most_bobs=len(playfield.bobs),
            logged_blits=logged_blits,
        )
        self._phases: list[int] = []
        self._position = [0, 0]

    def show(self, position: list[int], phases: list[int], bobs: Records | None, cut: bool) -> None:
        """Scroll to a pixel of the layer, animate, draw the BOBs, and fetch into the lanes."""
        playfield, machine = self.playfield, self.machine
        if phases != self._phases:
            self._phases = phases
            for clocks, entries, blocks in playfield.animations:
                machine.context.shown[entries] = blocks[tuple(phases[clock] for clock in clocks)]
        x, y = position
        last_x, last_y = self._position
        self._position = position
        # A leap past the widest view counts as a cut, as scrolling that far would be slow.
        cut = cut or max(abs(x - last_x), abs(y - last_y)) > VIEW_SIDE.most
        left, top = playfield.origin
        machine.move(x - left, y - top, cut=cut)
        if playfield.animations:
            machine.animate()
        if bobs is not None:
            machine.draw_bobs(bobs)
        machine.display(self._lanes)
