"""The presets, and what the sites that they are for will take."""

from fractions import Fraction
from typing import Any

GITHUB_BYTES, DISCORD_BYTES = 10**7, 10 << 20  # The largest attachment, without paying.
PRESETS: dict[str, dict[str, Any]] = {
    "trailer": {
        "size": (1920, 1080),
        "fps": Fraction(60),
        "motion": "smooth",
        "data_layers": False,
    },
    "short": {"size": (1080, 1920), "fps": Fraction(60), "motion": "smooth", "data_layers": False},
    "review": {"size": (1280, 720), "fps": Fraction(30), "motion": "smooth", "data_layers": False},
    "gif": {
        "size": (640, 360),
        "fps": Fraction(25),
        "loop": True,
        "max_size": 10**7,
        "data_layers": False,
    },
}
PRESETS |= {
    "itch": PRESETS["gif"] | {"size": (630, 500), "max_size": 3 * 10**6},
    "steam": PRESETS["trailer"] | {"quality": "best"},
    "github": PRESETS["review"] | {"max_size": GITHUB_BYTES},
    "discord": PRESETS["review"] | {"max_size": GITHUB_BYTES},  # One file then suits both.
}
ANIMATION_PRESETS = ("gif", "itch")
LEAST_SIZES = {"itch": (315, 250)}  # The site takes nothing smaller, so fitting stops there.


def usual_ending(preset: str | None) -> str:
    """Return the ending of the kind of file that a preset is meant for."""
    return "gif" if preset in ANIMATION_PRESETS else "mp4"
