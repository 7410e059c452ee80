"""The span buffer against back-to-front painting."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from scrollrender.amiga.display import chunky_lanes
from scrollrender.compose.compositor import Compositor
from scrollrender.compose.culling import DRAWN
from scrollrender.compose.shapes import parallelogram, shaded_outline
from scrollrender.compose.surfaces import PLAIN, PLAYFIELD, TEXTURED, Shape, SurfaceList
from scrollrender.levels.pictures import turn
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels, from_channels

from support.fans import shaded_fan
from support.painter import BLENDS, painted, sampled

MODES = ["normal"] * 5 + ["add", *BLENDS]
ALPHAS = [[255], [0, 255], [0, 0, 0, 255], [0, 90, 255], [130]]
MOST_PLAYFIELDS = 4


class RandomScene:
    def __init__(self, seed, view, modes=MODES, alphas=ALPHAS):
        self.rng = np.random.default_rng(seed)
        self.view = view
        self.modes = modes
        self.alphas = alphas
        self.surfaces, self.drawn, self.layers = SurfaceList(), [], []
        self.lanes, self.lanes_used = chunky_lanes(2 * MOST_PLAYFIELDS, *view), 0
        self._add(PLAIN, [Shape(Rect(0, 0, *view))], np.array([9, 99, 199, 255]), "normal")

    def _pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def _colours(self, *shape):
        rgba = self.rng.integers(0, 256, (*shape, 4))
        rgba[..., 3] = self.rng.choice(self._pick(self.alphas), shape)
        return rgba * (rgba[..., 3:] > 0)

    def _point(self):
        return tuple(self.rng.uniform(-20, np.add(self.view, 20)))

    def _add(self, source, shapes, texture, mode):
        swatch = self.surfaces.swatch(from_channels(np.atleast_2d(texture)), mode)
        for shape in shapes:
            self.drawn.append((self.surfaces.add(source, shape, swatch), *shape.box[:2]))
            self.layers.append((mode, sampled(shape, texture, *shape.box[:2], self.view)))

    def sprite(self):
        size = self.rng.integers(1, 90, 2).tolist()
        degrees = self._pick([0, 0, 0, 90, 180, self.rng.uniform(0, 360)])
        scales = self._pick([(1, 1), (1, 1), (-1, 1), (2, 2), self.rng.uniform(-3, 3, 2)])
        across, down = turn((scales[0], 0), degrees), turn((0, scales[1]), degrees)
        shape = parallelogram(size, self._point(), across, down)
        self._add(TEXTURED, [shape], self._colours(*size[::-1]), self._pick(self.modes))

    def light(self):
        shade, outline = self._pick([shaded_fan, shaded_outline]), [self._point() for _ in range(5)]
        shapes = shade(self._point(), outline, *self.rng.uniform(0, 255, 2))
        self._add(
            PLAIN, shapes, np.array([*self.rng.integers(0, 256, 3), 255]), self._pick(self.modes)
        )

    def playfield(self):
        if self.lanes_used > len(self.lanes) - 2:
            return
        palette, mode = self._colours(self._pick([2, 16, 256, 700])), self._pick(self.modes)
        palette = palette[np.argsort(palette[:, 3])] if self.rng.random() < 0.5 else palette
        runs = self.rng.integers(0, len(palette), self.view[::-1])
        indices = runs.repeat(self._pick([1, 5, 70]), axis=1)[:, : self.view[0]]
        lanes = range(self.lanes_used, self.lanes_used + 1 + (len(palette) > 256))
        self.lanes_used = lanes.stop
        for number, lane in enumerate(lanes):
            self.lanes[lane, :, : self.view[0]] = indices >> 8 * number & 255
        swatch = self.surfaces.swatch(from_channels(palette), mode)
        self.drawn.append(
            (self.surfaces.add(PLAYFIELD, Shape(Rect(0, 0, *self.view)), swatch, lanes), 0, 0)
        )
        self.layers.append((mode, palette[indices]))

    def keyed_playfield(self):
        """Add a playfield that is opaque but perhaps for index 0, and may miss part of the view."""
        palette = np.hstack([self.rng.integers(0, 256, (4, 3)), np.full((4, 1), 255)])
        palette[0] *= self._pick([0, 0, 0, 1])
        width, height = self.view
        indices = self.rng.choice([0, 0, 0, 1, 2, 3], (height, width))
        lanes = range(self.lanes_used, self.lanes_used + 1)
        self.lanes_used = lanes.stop
        self.lanes[lanes.start, :, :width] = indices
        swatch = self.surfaces.swatch(from_channels(palette))
        x, y = self.rng.integers(-3, 4, 2)
        self.drawn.append(
            (self.surfaces.add(PLAYFIELD, Shape(Rect(0, 0, *self.view)), swatch, lanes), x, y)
        )
        padded = np.pad(palette[indices], ((3, 3), (3, 3), (0, 0)))
        self.layers.append(("normal", padded[3 - y :, 3 - x :][:height, :width]))

    def check(self):
        compositor = Compositor(self.surfaces.table(), self.lanes, self.view)
        frame = channels(compositor.compose(np.array(self.drawn, DRAWN)))
        assert np.array_equal(frame[..., :3], painted(self.view, self.layers))
        assert (frame[..., 3] == 255).all()
        assert compositor.pixels_filled[0] == np.prod(self.view), "each pixel is shaded once"
        return compositor


views = st.tuples(
    st.one_of(st.integers(1, 200), st.sampled_from([63, 64, 65, 128])), st.integers(1, 40)
)
kinds = st.lists(st.sampled_from(["sprite", "sprite", "light", "playfield"]), max_size=14)


@settings(max_examples=200)
@given(st.integers(0, 2**32), views, kinds)
def test_spans_equal_painting(seed, view, kinds):
    scene = RandomScene(seed, view)
    for kind in kinds:
        getattr(scene, kind)()
    scene.check()


@given(st.integers(0, 2**32), views, kinds)
def test_without_translucency_no_pixel_is_written_twice(seed, view, kinds):
    scene = RandomScene(seed, view, ["normal"], ALPHAS[:3])
    for kind in kinds:
        getattr(scene, kind.replace("light", "sprite"))()
    assert scene.check().pixels_filled[1] == 0


@given(st.integers(0, 2**32), views, st.booleans(), st.integers(2, 4), kinds)
def test_merged_playfields_equal_painting(seed, view, has_sprite_behind, count, kinds):
    scene = RandomScene(seed, view)
    if has_sprite_behind:
        scene.sprite()
    for _ in range(count):
        scene.keyed_playfield()
    for kind in kinds[:3]:
        getattr(scene, kind)()
    scene.check()


def test_the_pool_grows():
    scene = RandomScene(1, (100, 6), ["normal"], [[0, 128]])
    for _ in range(60):
        scene._add(
            TEXTURED,
            [parallelogram((100, 6), (0, 0), (1, 0), (0, 1))],
            scene._colours(6, 100),
            "normal",
        )
    before = len(Compositor(scene.surfaces.table(), scene.lanes, scene.view).buffer.pool)
    assert len(scene.check().buffer.pool) > before
