"""Finding a way round walls, in a level that is seen from above."""

import numpy as np

from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import Point, Rect, Size, round_half_up
from scrollrender.wayfinding.floor_plan import FloorPlan, floor_plan
from scrollrender.wayfinding.model import InWall, NoWay, Terrain, Way
from scrollrender.wayfinding.plain_ways import straight_way
from scrollrender.wayfinding.searching import RANKS_PER_CELL, SETTLED, UNSEEN, flood, search
from scrollrender.wayfinding.smoothing import smoothed
from scrollrender.wayfinding.terrain import collides

LEAST_STEP_PX = 1e-7  # Shorter pieces come of rounding, and would take no time.


def footprint_of(body: Size, cell: Size) -> Size:
    """Return the part of a body that is on the floor. The rest may overlap the wall behind it."""
    return body[0], max(min(body[1], body[0] // 2, cell[1] // 2), 1)


def way_round_walls(terrain: Terrain, body: Size, start: Point, goal: Point) -> Way:
    """Return a short, smooth way for the body's footprint.

    An end that is in a wall moves by less than a cell. The way leaves the level only to reach an
    end that lies outside it.
    """
    footprint = footprint_of(body, terrain.cell)
    plan = floor_plan(terrain, footprint)
    to_feet = np.add(terrain.corner, (footprint[0] // 2, footprint[1]))
    first, last = (_approach(terrain, plan, footprint, to_feet, end) for end in (start, goal))
    start_node, goal_node = _node_at(plan, first[-1]), _node_at(plan, last[-1])
    came_from, is_reached = _searched(plan, start_node, goal_node)
    if not is_reached[goal_node]:
        nearest = _nearest_reached(plan, is_reached, goal - to_feet)
        # A goal inside a thin wall may have been moved to its far side.
        was_moved = collides(terrain, footprint, np.array([goal]))[0]
        if not (was_moved and (abs(nearest + to_feet - goal) < terrain.cell).all()):
            x, y = (nearest + to_feet).tolist()
            raise NoWay((x, y))
        last, goal_node = nearest[np.newaxis], _node_at(plan, nearest)
    nodes = [goal_node]
    while nodes[-1] != start_node:
        nodes.append(int(came_from[nodes[-1]]))
    route = _with_detours(plan, np.concatenate([first[-1:], plan.hubs[nodes[::-1]], last[-1:]]))
    points = np.concatenate([first[:-1], smoothed(plan, route), last[-2::-1]]) + to_feet
    is_step = np.hypot(*np.diff(points, axis=0).T) > LEAST_STEP_PX
    return straight_way(points[np.append(True, is_step)].tolist())


def _approach(
    terrain: Terrain, plan: FloorPlan, footprint: Size, to_feet: Ints, end: Point
) -> Floats:
    """Return the line from an end of the way to a free position. Often it is one point."""
    position, room = np.subtract(end, to_feet, dtype=np.float64), plan.room
    if room.width <= 0 or room.height <= 0:
        raise InWall(end)
    inside = position.clip(room.corner, (room.right - 1, room.bottom - 1))
    if _node_at(plan, inside) >= 0:
        if (inside == position).all():
            return inside[np.newaxis]
        # Further out than this, nothing can be solid.
        margin = np.add(terrain.cell, footprint)
        outer = position.clip(inside - margin, inside + margin)
        line = np.linspace(outer, inside, 16 * int(margin.max()))
        if not collides(terrain, footprint, line + to_feet).any():
            return np.array([position, outer, inside])
    near = _free_near(plan, position, np.broadcast_to(True, len(plan.hubs)), 1)
    if not len(near):
        raise InWall(end)
    return near[[np.hypot(*(near - position).T).argmin()]]


def _pixel(position: Floats) -> tuple[int, int]:
    return round_half_up(position[0]), round_half_up(position[1])


def _node_at(plan: FloorPlan, position: Floats) -> int:
    return int(plan.nodes_in(Rect.at(*_pixel(position), 1, 1))[0, 0])


def _free_near(plan: FloorPlan, position: Floats, is_allowed: Flags, cells: int) -> Floats:
    """Return the positions of allowed nodes that are less than so many cells away on each axis."""
    (x, y), (width, height) = _pixel(position), (cells * side for side in plan.cell)
    area = Rect(x - width + 1, y - height + 1, x + width, y + height).within(plan.room)
    if area.width <= 0 or area.height <= 0:
        return np.empty((0, 2))
    is_wanted = (nodes := plan.nodes_in(area)) >= 0
    is_wanted[is_wanted] = is_allowed[nodes[is_wanted]]
    return np.argwhere(is_wanted)[:, ::-1].astype(np.float64) + area.corner


def _searched(plan: FloorPlan, start: int, goal: int) -> tuple[Ints, Flags]:
    """Return for each node the one before it, and whether the search reached it."""
    count = len(plan.hubs)
    # The ranks that wait at one time differ by less than the way across the grid, and one step.
    buckets = 1 << (RANKS_PER_CELL * (sum(plan.patterns.shape) + 8)).bit_length()
    states, came_from = np.full(count, UNSEEN, np.int8), np.empty(count, np.int64)
    lengths, links = np.empty(count), np.empty((count + buckets, 2), np.int32)
    grid = plan.patterns, plan.regions, plan.first_nodes, plan.hubs, plan.open_pattern
    search(*grid, start, goal, states, came_from, lengths, links)
    return came_from, states == SETTLED


def _nearest_reached(plan: FloorPlan, is_reached: Flags, goal: Floats) -> Floats:
    hubs = plan.hubs.compress(is_reached, axis=0)
    hub = hubs[np.hypot(*(hubs - goal).T).argmin()]
    near = _free_near(plan, hub, is_reached, 3)
    nearest: Floats = near[np.hypot(*(near - goal).T).argmin()]
    return nearest


def _with_detours(plan: FloorPlan, points: Floats) -> Floats:
    """Where a straight piece is blocked, go from pixel to pixel within the cells of its ends."""
    parts, done = [], 0
    for piece in np.flatnonzero(~plan.clear_pieces(points)):
        parts += [points[done : piece + 1], _detour(plan, points[piece], points[piece + 1])]
        done = int(piece) + 1
    return np.concatenate([*parts, points[done:]])


def _detour(plan: FloorPlan, start: Floats, end: Floats) -> Floats:
    (width, height), ends = plan.cell, (_pixel(start), _pixel(end))
    area = Rect.union(Rect.at(x - x % width, y - y % height, width, height) for x, y in ends)
    first, last = ((y - area.top) * area.width + x - area.left for x, y in ends)
    came_from = np.full(area.width * area.height, -1, np.int64)
    flood(plan.nodes_in(area) >= 0, last, came_from, np.empty_like(came_from))
    pixels = [first]
    while pixels[-1] != last:
        pixels.append(int(came_from[pixels[-1]]))
    rows, columns = np.divmod(np.array(pixels), area.width)
    return np.column_stack([columns + area.left, rows + area.top]).astype(np.float64)
