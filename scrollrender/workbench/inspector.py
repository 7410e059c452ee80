"""A shot's frames, each with a record of the machines that made it."""

from dataclasses import replace

from scrollrender.bake.rules import Purpose
from scrollrender.film.defaults import output_scale
from scrollrender.film.model import Film, forecast_film
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.rendering.baked_shot import BakedShot, bake_shot
from scrollrender.rendering.cycling import cycled_palette
from scrollrender.rendering.forecast import usual_colours
from scrollrender.rendering.renderer import ShotRenderer
from scrollrender.workbench.snapshot import Inspection, snapshot, snapshot_bitmap, snapshot_memory
from scrollrender.workbench.xray import XRayArrangement, arrange_xray, draw_xray

LOGGED_BLITS = 4096  # The most blits that are listed for one playfield in one frame.


class Inspector:
    """Gives any frame, in any order, with the state that the path leads to from frame 0."""

    def __init__(self, baked: BakedShot, info: StreamInfo, xray: XRayArrangement | None) -> None:
        self._baked, self.info, self._xray = baked, info, xray
        self._renderer, self._next = ShotRenderer(baked, LOGGED_BLITS), 0

    def inspect(self, number: int) -> tuple[Frame, Inspection]:
        if number < self._next:
            self._renderer, self._next = ShotRenderer(self._baked, LOGGED_BLITS), 0
        for skipped in range(self._next, number):  # Leaving them out would make a cut.
            self._renderer.fetch(skipped)
        frame = self._renderer.frame(number)
        self._next = number + 1
        timeline, playfields = self._baked.shot.timeline, self._renderer.stacker.playfields
        inspection = Inspection(
            frame=number,
            camera=timeline.camera[number].tolist(),
            cut=bool(timeline.cuts[number]),
            playfields=[
                {"name": one.playfield.name, **snapshot(one.machine)} for one in playfields
            ],
        )
        if self._xray:
            bitmap = snapshot_bitmap(playfields[self._xray.playfield].machine)
            xray = self._xray._replace(palette=self._palette_at(self._xray.playfield, number))
            frame = draw_xray(xray, frame, inspection, bitmap)._replace(scale=self.info.scale)
        return frame, inspection

    def _palette_at(self, playfield: int, number: int) -> Colours:
        baked, shown = self._baked, self._baked.playfields[playfield]
        time_ms = int(baked.shot.timeline.times_ms[number])
        return cycled_palette(shown.palette, shown.ranges, baked.clocks, time_ms)

    def replayable(self, number: int) -> Inspection:
        """Inspect a frame, and add the memory if its blits do not lead on from the last one."""
        stacker = self._renderer.stacker
        follows = 0 < number == self._next
        _, inspection = self.inspect(number)
        follows = follows and self._renderer.stacker is stacker  # A zoom builds new machines.
        for state, one in zip(
            inspection.playfields, self._renderer.stacker.playfields, strict=True
        ):
            listed = follows and state["blit_count"] <= LOGGED_BLITS
            state["memory"] = (
                None if listed else snapshot_memory(one.machine, one.playfield.palette)
            )
        return inspection

    def frame(self, number: int) -> Frame:
        frame, _ = self.inspect(number)
        return frame


def inspect_film(film: Film, *, xray: bool) -> Inspector:
    shot = film.only_shot("--xray" if xray else "--trace")
    if xray:  # The screen is enlarged together with the rest of the diagram.
        shot = replace(shot, framing=shot.framing._replace(scale=1))
    baked = bake_shot(shot, Purpose.INSPECTION)
    info = forecast_film(film)._replace(usual_colours=usual_colours(baked))
    if not xray:
        return Inspector(baked, info, None)
    arrangement = arrange_xray(baked)
    scale = output_scale(film.settings, film.output_format, arrangement.size)
    width, height = arrangement.size
    return Inspector(
        baked,
        info._replace(size=(width * scale, height * scale), scale=scale, has_alpha=False),
        arrangement,
    )
