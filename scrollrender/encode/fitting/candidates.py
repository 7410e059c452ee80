"""All the ways in which one output could be smaller, in the order that they are tried."""

from functools import cache, lru_cache

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Footage
from scrollrender.encode.fitting.ladders import Rung, animation_ladder, video_ladder
from scrollrender.encode.fitting.reducing import Reduced, reduced
from scrollrender.encode.fitting.sampling import estimate_picture_bytes, remembering
from scrollrender.encode.fitting.search import UNCHANGED
from scrollrender.output.recolouring import sample_colours
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.pixels.palettes import distinct

NEAR_MISS = 1.7  # Past this many times the limit, no gentle loss is enough, and the scale drops.


class Candidates:
    """An output's ladder, with each rung's stream and likely size."""

    def __init__(
        self, spec: OutputSpec, footage: Footage, allowance: Allowance, original_bytes: int | None
    ) -> None:
        self._spec, self._footage = spec, footage
        self._take = lru_cache(maxsize=1)(self._open_take)  # Each holds a baked level.
        self.estimate = cache(self._estimate)
        self.ladder: list[Rung] = []
        if spec.output.format.is_video:
            self.ladder = video_ladder(spec)
            return
        lengths = footage.shortening.lengths() if footage.shortening else []
        self.ladder = [Rung(length=length) for length in lengths]
        self._shortest = lengths[-1] if lengths else None
        if lengths:
            self.estimate(UNCHANGED)  # This comes first, while the whole take is at hand.
        spec, _ = self._take(self._shortest)
        assert spec.stream.samples
        size = (
            self.estimate(len(lengths) - 1)
            if lengths
            else original_bytes or self.estimate(UNCHANGED)
        )
        is_near_miss = size <= NEAR_MISS * (allowance.bytes or size)
        colour_count = len(distinct(spec.stream.samples.colours))
        rungs = animation_ladder(
            spec, allowance.given, colour_count, allowance.least_size, is_near_miss=is_near_miss
        )
        self.ladder += [rung._replace(length=self._shortest) for rung in rungs]

    def rung(self, number: int) -> Rung:
        return Rung() if number == UNCHANGED else self.ladder[number]

    def stream(self, number: int) -> tuple[Reduced, FrameAt]:
        rung = self.rung(number)
        spec, frame_at = self._take(rung.length)
        return reduced(spec, rung, frame_at), frame_at

    def _estimate(self, number: int) -> float:
        length = self.rung(number).length
        if length is None or length == self._shortest:
            return estimate_picture_bytes(*self.stream(number))
        # Planning and baking every length in between would cost more than it tells.
        lengths = [rung.length for rung in self.ladder]
        assert self._shortest
        least = self.estimate(lengths.index(self._shortest))
        share = (length - self._shortest) / (self._spec.stream.length - self._shortest)
        return least + share * (self.estimate(UNCHANGED) - least)

    def _open_take(self, length: int | None) -> tuple[OutputSpec, FrameAt]:
        stream, frame_at = self._spec.stream, self._footage.frame_at
        if length and self._footage.shortening:
            stream, frame_at = self._footage.shortening.take(length)
        frame_at = remembering(frame_at)
        if not (self._spec.output.format.is_video or stream.samples):
            stream = stream._replace(samples=sample_colours(frame_at, stream.length))
        return self._spec._replace(stream=stream), frame_at
