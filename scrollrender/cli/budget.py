"""The budget command."""

import json
from pathlib import Path
from typing import Any

import click

from scrollrender.amiga.chipsets import STANDARDS, Hardware
from scrollrender.cli.console import announce_compiling, table
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import mention_other_levels
from scrollrender.cli.options import (
    FILE,
    chosen_script,
    hardware_options,
    json_option,
    level_argument,
    script_options,
    setting_options,
)
from scrollrender.messages.errors import writing
from scrollrender.messages.wording import counted
from scrollrender.settings.options import Topic


@click.command(
    cls=GroupedHelp,
    everyday="--machine --buffers --plot --compare -e -p --level",
    short_help="Check whether a level fits a real Amiga.",
)
@level_argument
@hardware_options(default="a500")
@click.option("--plot", type=FILE, metavar="FILE.png", help="Draw the load along the path.")
@click.option(
    "--compare", is_flag=True, help="Also tabulate every scroller that can follow the path."
)
@json_option
@script_options
@setting_options(Topic.CAMERA, Topic.LEVEL, Topic.LEVEL_NAME, Topic.BACKDROP, Topic.MACHINE)
def budget(
    file: Path,
    machine: str,
    standard: str,
    buffers: int,
    plot: Path | None,
    compare: bool,
    as_json: bool,
    path: Path | None,
    text: str | None,
    **flags: Any,
) -> None:
    """Run LEVEL's path, and measure chip RAM, colours, blits and bus slots against a real machine.

    With no script, the path is a tour of the whole level. The CPU's time for scrolling is counted,
    but not your game's own. Exits with status 1 if the level does not fit.

    \b
    Examples:
      scrollrender budget level.tmx --machine a500 --buffers 2
      scrollrender budget level.tmx -e 'tour speed 8' --machine a1200 --fetch 4 --compare
    """
    if plot and plot.suffix.lower() != ".png":
        raise click.BadParameter("the plot is a PNG, so end its name in .png.", param_hint="--plot")
    script = chosen_script(path, text)
    from scrollrender.film.opening import open_film

    film = open_film(file, script, flags, standard=STANDARDS[standard])
    mention_other_levels(film)
    from scrollrender.files.overwriting import refuse_to_overwrite
    from scrollrender.files.staging import Staging
    from scrollrender.output.stills import write_png
    from scrollrender.workbench.budget import measure_budget
    from scrollrender.workbench.comparison import compare_bitmaps, compare_scrollers
    from scrollrender.workbench.plot import plot_load
    from scrollrender.workbench.verdict import budget_facts

    refuse_to_overwrite(file, film.files, [plot] if plot else [])
    announce_compiling()
    measured = measure_budget(film.shot(), Hardware(machine, standard, buffers))
    facts = budget_facts(measured)
    if compare:
        facts |= {"scrollers": compare_scrollers(measured), "bitmaps": compare_bitmaps(measured)}
    if plot:
        with Staging() as staging, writing(plot):
            write_png(staging.file(plot), plot_load(measured), film.settings.scale or 2)
    click.echo(json.dumps(facts, indent=2) if as_json else "\n\n".join(_paragraphs(facts)))
    raise SystemExit(0 if facts["fits"] else 1)


def _paragraphs(facts: dict[str, Any]) -> list[str]:
    machine, worst, cuts = facts["machine"].upper(), facts["worst_frame"], facts["cuts"]
    memory = (
        "{chip_bytes:,} of {chip_limit:,} bytes: bitmaps {buffers} x {bitmap_bytes:,}, "
        "blocks {block_bytes:,}, BOBs {bob_bytes:,}, copper {copper_bytes:,}"
    )
    rows = [("Screen", "{view[0]}x{view[1]}, at {fps:g} frames a second".format(**facts))]
    rows += [
        (
            "Playfield",
            "{name}: {scroller}, bitmap {bitmap_width} x {bitmap_rows} rows, {planes} planes, "
            "{colours} colours, {blocks:,} blocks".format(**playfield),
        )
        for playfield in facts["playfields"]
    ]
    rows += [
        ("Chip RAM", memory.format(**facts)),
        ("Blits", f"at most {facts['max_blits_per_frame']:,} a frame"),
        (
            "DMA slots",
            "at most {max_slots_per_frame:,} of {frame_slots:,} ({max_frame_load:.0%}): ".format(
                **facts
            )
            + "display {display_slots:,}, blitter {blitter_slots:,}, CPU {cpu_slots:,}".format(
                **worst
            ),
        ),
        ("Worst frame", "{frame:,}, at {position[0]},{position[1]}".format(**worst)),
        ("Top speed", _speed(facts) + " pixels a frame hold full rate, even in the busiest frame"),
        (
            "Fill and cuts",
            f"{cuts['count']:,}, counted apart: up to {cuts['max_blits']:,} blits"
            + (f", taking {counted(fill, 'frame')}" if (fill := cuts["frames_to_fill"]) else ""),
        ),
        ("Not counted", "; ".join(facts["not_counted"])),
    ]
    title = (
        f"{facts['level']} on an {machine}, {facts['standard'].upper()}, over "
        f"{counted(facts['frames'], 'frame')}"
    )
    verdict = [f"It fits the {machine}." if facts["fits"] else f"It does not fit the {machine}:"]
    verdict += [f"  - {problem}" for problem in facts["problems"]]
    return [
        title,
        table(rows),
        *(_comparisons(facts) if "scrollers" in facts else []),
        "\n".join(verdict),
    ]


def _speed(facts: dict[str, Any]) -> str:
    return "any number of" if facts["max_speed"] is None else f"{facts['max_speed']:,}"


def _comparisons(facts: dict[str, Any]) -> list[str]:
    scrollers = [
        (
            row["scroller"] + (", planes" if row["layout"] == "planes" else ""),
            *(
                f"{row[key]:,}"
                for key in ("bitmap_rows", "bitmap_bytes", "chip_bytes", "max_blits_per_frame")
            ),
            f"{row['max_frame_load']:.1%}",
            row["max_speed"] or "-",
            "yes" if row["fits"] else "no",
        )
        for row in facts["scrollers"]
    ]
    bitmaps = [
        (
            row["bitmap"],
            *(f"{row[key]:,}" for key in ("bytes_per_16_pixels", "extra_bytes", "bytes")),
        )
        for row in facts["bitmaps"]
    ]
    return [
        table(
            [
                ("Scroller", "Rows", "Bitmap", "Chip RAM", "Blits", "Load", "Top speed", "Fits"),
                *scrollers,
            ]
        ),
        table([("XLimited's bitmap", "Bytes for 16 pixels", "For the level", "In all"), *bitmaps]),
    ]
