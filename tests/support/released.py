"""Jobs whose frames were hashed with the release d67ad1b, and must never change."""

import hashlib

import numpy as np

import scrollrender

from support.pictures import DUSK, LAGOON

SKY = {"sky": "#102040 #f08040 #204", "hide_layer": "sky"}
OCS = {"chipset": "ocs", "hide_layer": ["sky", "mountains"]}
WANDER = (
    "start 33,41; to 301,77 in 40f ease in-out; jump 7,3; tint #4060ff in 9f; down 9.5 speed .7"
)
RUN = "move hero along route speed 5; track hero for 60f; to castle in 30f; fade out 8f"

# These were the samples' own scripts in that release. They pass lights, and fade or tint.
DUSK_PATH = """
start centre 160,166
move hero along route speed 3
fade in 400ms
track hero for 6400ms
left 200 in 1500ms ease in-out
right 240 in 1300ms ease in-out
fade out 400ms
"""
LAGOON_PATH = """
start 16,240
follow trail speed 2 ease in-out
to camp in 2s ease in-out
tint #8088d0 in 1s
wait 1s
"""

JOBS = {
    "dusk": (DUSK, DUSK_PATH, {}),
    "dusk, palette": (DUSK, DUSK_PATH, {"shading": "palette"}),
    "dusk, sky": (DUSK, RUN, SKY | {"view": "200x120", "fps": 60}),
    "dusk, banded sky": (DUSK, RUN, SKY | {"shading": "palette"}),
    "dusk, ocs": (DUSK, RUN, OCS),
    "dusk, padded": (DUSK, WANDER, SKY | {"view": "333x300", "background": "teal", "scale": 2}),
    "dusk, x-ray": (DUSK, RUN, {"xray": True}),
    "lagoon": (LAGOON, LAGOON_PATH, {}),
    "lagoon, palette": (LAGOON, LAGOON_PATH, {"shading": "palette"}),
    "lagoon, aga": (LAGOON, WANDER, {"chipset": "aga", "fetch": 4, "sky": "red blue"}),
    "lagoon, tour": (LAGOON, "tour speed 23", {"view": "97x61", "fps": "30000/1001"}),
}
FRAMES_TO_A_HASH = 20

# The x-ray's lettering may change. These are its rows, in the screen's and the bitmap's columns.
XRAY_LETTERING = (np.s_[10:24], np.s_[286:, :335], np.s_[292:304, 340:], np.s_[351:, 340:])


def without_lettering(xray):
    blanked = xray.copy()
    for rows in XRAY_LETTERING:
        blanked[rows] = 0
    return blanked


def hashes(name):
    level, script, settings = JOBS[name]
    found = []
    for number, frame in enumerate(scrollrender.frames(level, script, **settings)):
        if number % FRAMES_TO_A_HASH == 0:
            found.append(hashlib.sha256(str(frame.shape).encode()))
        shown = without_lettering(frame) if settings.get("xray") else frame
        found[-1].update(np.ascontiguousarray(shown))
    return " ".join(one.hexdigest()[:8] for one in found)
