"""Opening a level's film from its recipe."""

from contextlib import suppress
from pathlib import Path

from scrollrender.amiga.chipsets import Standard
from scrollrender.batch.history.recipe import Recipe, with_paths
from scrollrender.film.defaults import Use
from scrollrender.film.model import Film
from scrollrender.film.opening import NO_SCRIPT, open_film
from scrollrender.film.shelf import Shelf
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.output.formats import RAW, Format


def film_from(
    recipe: Recipe,
    folder: Path,
    sources: Sources,
    use: Use,
    *,
    output_format: Format = RAW,
    shelf: Shelf | None = None,
    standard: Standard | None = None,
    silent: bool = False,
) -> Film:
    given = {
        name: with_paths(name, value, folder.joinpath) for name, value in recipe.settings.items()
    }
    script = folder / recipe.script_file if recipe.script_file else recipe.script_text
    return open_film(
        folder / recipe.file,
        NO_SCRIPT if script is None else script,
        given,
        use=use,
        sources=sources,
        output_format=output_format,
        shelf=shelf,
        standard=standard,
        silent=silent,
    )


def files_used(recipe: Recipe, folder: Path, sources: Sources) -> list[Path]:
    """Return the files that a level reads. A broken level gives those read before its error."""
    with muted(), suppress(ScrollRenderError):
        film_from(recipe, folder, sources, Use.REVIEW)
    return list(sources.contents)
