"""Ways round walls, against a plain search from pixel to pixel."""

import math
from collections import deque

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from scrollrender.pixels.geometry import Rect
from scrollrender.wayfinding import floor_plan
from scrollrender.wayfinding.from_above import footprint_of, way_round_walls
from scrollrender.wayfinding.model import InWall, NoWay, Terrain
from scrollrender.wayfinding.terrain import collides

BODY = (10, 24)


def drawn(text):
    kinds = np.array([[one == "#" for one in row] for row in text.split()], np.int32)
    bounds = Rect(0, 0, 16 * kinds.shape[1], 16 * len(kinds))
    shapes = np.array([np.full((16, 16), flag) for flag in (False, True)])
    return Terrain(bounds, (0, 0), (16, 16), kinds, shapes)


def random_terrain(rng):
    width, height = rng.integers(3, 9, 2).tolist()
    y, x = np.mgrid[:height, :width]
    shapes = np.array(
        [x < 0, x >= 0, x < y, x == width // 2, y == 1, rng.random((height, width)) < 0.15]
    )
    rows, columns = rng.integers(4, 10, 2).tolist()
    kinds = rng.integers(1, 6, (rows, columns)) * (rng.random((rows, columns)) < rng.random() / 2)
    left, top, inset = *rng.integers(-20, 20, 2).tolist(), int(rng.integers(3))
    bounds = Rect(left + inset, top + inset, left + columns * width - inset, top + rows * height)
    return Terrain(bounds, (left, top), (width, height), kinds.astype(np.int32), shapes)


def free_feet(terrain, footprint):
    solid = np.block([[terrain.shapes[kind] for kind in row] for row in terrain.kinds])
    left, top, right, bottom = terrain.bounds.moved(-terrain.corner[0], -terrain.corner[1])
    hits = sliding_window_view(solid[top:bottom, left:right], footprint[::-1]).any(axis=(2, 3))
    dx, dy = terrain.bounds.left + footprint[0] // 2, terrain.bounds.top + footprint[1]
    return [(x + dx, y + dy) for y, x in np.argwhere(~hits).tolist()]


def steps_from(start, free):
    steps, queue = {start: 0}, deque([start])
    while queue:
        x, y = queue.popleft()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in free and near not in steps:
                steps[near] = steps[x, y] + 1
                queue.append(near)
    return steps


def positions(way):
    efforts = np.union1d(way.effort, np.arange(0, way.effort[-1], 1 / 16))
    return np.column_stack([np.interp(efforts, way.effort, axis) for axis in way.points.T])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_it_arrives_just_when_a_plain_search_does_and_touches_nothing(seed):
    rng = np.random.default_rng(seed)
    terrain, body = random_terrain(rng), tuple(rng.integers(1, 8, 2).tolist())
    free = free_feet(terrain, footprint_of(body, terrain.cell))
    for ends in rng.integers(len(free), size=(3, 2)) if free else ():
        start, goal = (free[n] for n in ends)
        reached = steps_from(start, set(free))
        loose_start = tuple(start + rng.choice([-0.5, 0, 0.25], 2))
        if goal not in reached:
            with pytest.raises(NoWay) as refusal:
                way_round_walls(terrain, body, loose_start, goal)
            assert refusal.value.nearest in reached
            least = min(math.dist(one, goal) for one in reached)
            assert math.dist(refusal.value.nearest, goal) <= least + max(terrain.cell)
            continue
        way = way_round_walls(terrain, body, loose_start, goal)
        assert way.points[[0, -1]] == pytest.approx(np.array([loose_start, goal]))
        assert set(map(tuple, np.floor(positions(way) + 0.5).tolist())) <= set(free)
        assert (np.diff(way.effort) > 0).all()
        assert way.effort[-1] <= 1.2 * reached[goal] + 3 * max(terrain.cell)


def test_sorting_patterns_gives_the_plan_that_the_table_gives(monkeypatch):
    def plan():
        return floor_plan.floor_plan(random_terrain(np.random.default_rng(3)), (5, 2))

    by_table = plan()
    monkeypatch.setattr(floor_plan, "LARGEST_TABLE", 0)
    assert np.array_equal(plan().regions[plan().patterns], by_table.regions[by_table.patterns])


def test_an_open_floor_is_crossed_in_one_line():
    way = way_round_walls(drawn("....... ....... ......."), BODY, (9.5, 12), (100, 41))
    assert way.points.tolist() == [[9.5, 12], [100, 41]]


def test_a_corner_is_taken_in_a_curve_with_room_to_spare():
    terrain = drawn("....... ....... ...#... ...#... ...#...")
    way = way_round_walls(terrain, BODY, (20, 70), (92, 70))
    headings = np.unwrap(np.arctan2(*np.diff(way.points, axis=0).T))
    assert np.degrees(abs(np.diff(headings))).max() < 15
    assert not collides(terrain, (12, 6), positions(way) + np.array([0, 1])).any()
    assert way.effort[-1] < 1.12 * (2 * math.hypot(23, 38) + 26)


def test_a_tall_body_fits_a_passage_of_its_width_and_a_wider_one_does_not():
    terrain = drawn("..... ##.## ##... ##### ")
    assert way_round_walls(terrain, (16, 40), (10, 12), (70, 44)).points[-1].tolist() == [70, 44]
    with pytest.raises(NoWay) as refusal:
        way_round_walls(terrain, (17, 40), (10, 12), (70, 44))
    assert refusal.value.nearest == (70, 16)


def test_an_end_just_inside_a_wall_is_moved_and_one_deep_inside_is_refused():
    terrain = drawn("..### ..### ..###")
    assert way_round_walls(terrain, BODY, (8, 24), (34, 24)).points[-1].tolist() == [27, 24]
    with pytest.raises(InWall) as refusal:
        way_round_walls(terrain, BODY, (8, 24), (56, 24))
    assert refusal.value.position == (56, 24)


def test_a_goal_in_a_thin_wall_moves_to_the_side_that_can_be_reached():
    way = way_round_walls(drawn("..#.. ..#.."), BODY, (8, 24), (42, 24))
    assert way.points[-1].tolist() == [27, 24]


def test_an_actor_walks_in_from_outside_but_never_round_the_level():
    terrain = drawn("..#.. ..#..")
    way = way_round_walls(terrain, BODY, (-40, 24), (20, 24))
    assert way.points[[0, -1]].tolist() == [[-40, 24], [20, 24]]
    with pytest.raises(NoWay):
        way_round_walls(terrain, BODY, (-40, 24), (70, 24))
