"""Ways with gravity, checked against the pixels and against a plain search over cells."""

import gc
import math
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrollrender.pixels.geometry import Rect
from scrollrender.wayfinding import ledge_search
from scrollrender.wayfinding.from_side import footing, way_over_ground
from scrollrender.wayfinding.model import InWall, JumpReach, NoGround, NoWay, Terrain

CELL, BODY, REACH = 16, (10, 14), JumpReach()
SIGNS = ".#/\\_-"  # Empty, full, two slopes, a bump and a thin shelf.


def terrain_from(kinds, corner=(0, 0)):
    y, x = np.indices((CELL, CELL))
    shapes = np.array([y < 0, y >= 0, x + y >= CELL - 1, y >= x, y >= CELL - 3, y < 2])
    bounds = Rect(*corner, corner[0] + kinds.shape[1] * CELL, corner[1] + kinds.shape[0] * CELL)
    return Terrain(bounds, corner, (CELL, CELL), kinds.astype(np.int32), shapes)


def drawn(picture):
    return terrain_from(np.array([[SIGNS.index(sign) for sign in row] for row in picture.split()]))


def covers_solid(terrain, body, positions):
    pixels = np.block([[terrain.shapes[kind] for kind in row] for row in terrain.kinds])
    feet = np.floor(np.asarray(positions) + 0.5).astype(int) - terrain.corner
    return [
        pixels[max(y - body[1], 0) : max(y, 0), x - body[0] // 2 :][:, : body[0]].any()
        for x, y in np.unique(feet, axis=0)
    ]


def checked_way(terrain, start, goal, body=BODY, reach=REACH):
    way = way_over_ground(terrain, body, start, goal, reach)
    assert tuple(way.points[-1]) == footing(terrain, body, goal)
    assert way.effort[0] == 0
    assert (np.diff(way.effort) > 0).all()
    along = np.linspace(0, 1, 17)[:, None, None]
    between = (way.points[:-1] + along * np.diff(way.points, axis=0)).reshape(-1, 2)
    assert not any(covers_solid(terrain, body, [*way.points, *between]))
    lefts = np.floor(way.points[:, 0] + 0.5) - body[0] // 2
    assert terrain.bounds.left <= lefts.min() <= lefts.max() <= terrain.bounds.right - body[0]
    walked = way.points[1:][~way.airborne[1:]]
    assert all(covers_solid(terrain, (body[0], 5), np.add(walked, (0, 5))))
    return way


def flights(way):
    """Return the points of each stretch in the air."""
    changes = np.flatnonzero(np.diff(np.append(way.airborne, False))).reshape(-1, 2)
    return [way.points[first : last + 1] for first, last in changes]


def test_slopes_and_bumps_are_walked():
    way = checked_way(drawn("....../#\\... .._../###\\.. ############"), (8, 32), (184, 32))
    assert not way.airborne.any()
    assert way.points[:, 1].min() == 0
    assert (np.diff(way.points[:, 0]) > 0).all()


def test_flat_ground_is_one_straight_walk_whatever_hangs_above():
    way = checked_way(drawn("..##..##.. .......... ##########"), (150, 32), (8, 32))
    assert way.points.tolist() == [[150, 32], [8, 32]]


@pytest.mark.parametrize("cells", [1, 2, 4])
def test_a_step_is_one_low_parabola_with_a_run_up(cells):
    terrain = drawn("......#### " * cells + "##########")
    way = checked_way(terrain, (8, cells * CELL), (150, 0))
    (leap,) = flights(way)
    x, y = leap.T
    assert np.abs(np.polyval(np.polyfit(x, y, 2), x) - y).max() < 1e-6
    assert -CELL < y.min() < -2
    assert CELL <= 96 - BODY[0] / 2 - x[0] <= 3 * CELL
    assert x[-1] >= 96
    assert (np.diff(way.points[:, 0]) > 0).all()


def test_a_drop_keeps_its_forward_speed_and_does_not_rise():
    way = checked_way(drawn("##...... " * 4 + "########"), (8, 0), (120, 64))
    (drop,) = flights(way)
    assert (np.diff(drop[:, 1]) > 0).all()
    assert way.effort[-1] == pytest.approx(112, abs=1)


def test_a_pit_is_leapt_and_not_climbed_through():
    (leap,) = flights(checked_way(drawn("###...### #########"), (8, 0), (136, 0)))
    assert leap[:, 1].max() == 0
    assert leap[0, 0] <= 48 < 96 <= leap[-1, 0]


@pytest.mark.parametrize("body", [(4, 8), BODY, (16, 16), (30, 30)])
def test_the_reach_is_the_widest_gap_and_the_highest_step(body):
    checked_way(drawn("###......###"), (20, 0), (170, 0), body)
    checked_way(drawn("...### " * 4 + "######"), (20, 64), (70, 0), body)
    with pytest.raises(NoWay):
        checked_way(drawn("###.......##"), (20, 0), (170, 0), body)
    with pytest.raises(NoWay) as caught:
        checked_way(drawn("...### " * 5 + "######"), (20, 80), (70, 0), body)
    assert caught.value.nearest == (48 - body[0] // 2, 80)


def test_a_body_passes_shafts_and_corridors_of_exactly_its_size():
    terrain = drawn("####### ...#### ##.#... ##...## #######")
    checked_way(terrain, (8, 32), (104, 48), (16, 16))
    checked_way(terrain, (104, 48), (8, 32), (16, 16))


def test_a_leap_rises_out_from_under_a_roof():
    terrain = drawn("###..... .....### ........ ###.....")
    (leap,) = flights(checked_way(terrain, (8, 48), (120, 16)))
    assert leap[0, 0] < 53


def test_on_stairs_the_feet_land_well_on_each_step_and_run_between_leaps():
    terrain = drawn("......## ....#### ..###### ########")
    leaps = flights(checked_way(terrain, (8, 48), (120, 0), reach=JumpReach(1, 2)))
    assert len(leaps) == 3
    assert leaps[1][0, 0] - leaps[0][-1, 0] >= 4
    assert all(leap[-1, 0] >= edge for leap, edge in zip(leaps, (32, 64, 96), strict=True))


def test_a_start_in_the_air_falls_faster_and_faster():
    way = checked_way(drawn("... " * 5 + "###"), (20.25, 3), (20, 0))
    assert tuple(way.points[0]) == (20.25, 3)
    assert (np.diff(np.diff(way.points[:, 1]) / np.diff(way.effort)) > 0).all()


ROOM = "....### ....### .###### .###### .######"


@pytest.mark.parametrize(
    ("position", "expected"),
    [((40, -50), (40, 32)), ((40, 41), (40, 32)), ((64, 32), (59, 32)), ((112, 0), (107, 0))],
)
def test_a_position_is_nudged_out_and_dropped(position, expected):
    assert footing(drawn(ROOM), BODY, position) == expected


@pytest.mark.parametrize(
    ("position", "error"), [((90, 70), InWall), ((6, 10), NoGround), ((300, 0), NoGround)]
)
def test_a_hopeless_position_is_refused(position, error):
    with pytest.raises(error) as caught:
        footing(drawn(ROOM), BODY, position)
    assert caught.value.position == position


def test_a_long_search_turns_hasty_and_still_arrives(monkeypatch):
    monkeypatch.setattr(ledge_search, "CAREFUL_LANDINGS", 2)
    assert len(flights(checked_way(drawn("###...." * 6), (8, 0), (590, 0)))) == 5


def test_what_is_known_of_a_terrain_goes_with_it():
    terrain = drawn("##..##")
    way_over_ground(terrain, BODY, (8, 0), (88, 0), REACH)
    watched = weakref.ref(terrain)
    del terrain
    gc.collect()
    assert watched() is None


def cells_reached(solid, start, reach):
    """Search plainly: a move is straight up, straight across, and straight down to the ground."""
    rows, columns = solid.shape

    def is_free(row, column):
        return 0 <= column < columns and (row < 0 or not solid[row, column])

    reached, waiting = {start}, [start]
    while waiting:
        row, column = waiting.pop()
        for high in range(row, row - reach.up - 1, -1):
            if not is_free(high, column):
                break
            for direction in (-1, 1):
                for far in range(1, reach.across + 1):
                    there = column + direction * far
                    if not is_free(high, there):
                        break
                    floors = [low for low in range(high, rows) if not is_free(low, there)]
                    if floors and (floors[0] - 1, there) not in reached:
                        reached.add((floors[0] - 1, there))
                        waiting.append((floors[0] - 1, there))
    return reached


SEEDS = st.integers(0, 2**32)
REACHES = st.builds(JumpReach, st.integers(0, 5), st.integers(1, 7))


@settings(max_examples=60)
@given(SEEDS, st.sampled_from([(16, 16), (15, 9), BODY, (1, 1)]), REACHES)
def test_it_arrives_whenever_a_plain_search_does(seed, body, reach):
    random = np.random.default_rng(seed)
    solid = random.random((10, 20)) < random.uniform(0.1, 0.45)
    solid[-2:, 0] = False, True
    standing = np.argwhere(~solid[:-1] & solid[1:])
    start = tuple(random.choice(standing))
    reached = sorted(cells_reached(solid, start, reach))

    def feet(cell):
        return cell[1] * CELL + 8, cell[0] * CELL + CELL

    terrain = terrain_from(solid)
    for goal in random.choice(reached, 2):
        assert tuple(checked_way(terrain, feet(start), feet(goal), body, reach).points[-1]) == feet(
            goal
        )


@settings(max_examples=60)
@given(SEEDS, st.tuples(st.integers(1, 30), st.integers(1, 30)), REACHES)
def test_it_never_covers_a_solid_pixel_and_can_reach_what_it_calls_nearest(seed, body, reach):
    random = np.random.default_rng(seed)
    kinds = random.integers(1, len(SIGNS), (10, 20)) * (random.random((10, 20)) < 0.2)
    kinds[-1] = 1
    terrain = terrain_from(kinds, corner=(-48, 32))
    start, goal = [(random.uniform(-48, 272), random.uniform(0, 32)) for _ in range(2)]
    try:
        checked_way(terrain, start, goal, body, reach)
    except NoWay as error:
        checked_way(terrain, start, error.nearest, body, reach)
        end = footing(terrain, body, goal)
        assert math.dist(error.nearest, end) <= math.dist(footing(terrain, body, start), end)
