"""The ``lecturekit`` command. Each subcommand imports what it needs, so that --help is quick."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import Any

import click

from coursebuild.course import BuildError, find_root
from coursebuild.kernel.launch import install_kernel
from coursebuild.outputs import refuse_published
from coursebuild.patches import skip_address_grammars

FOLDER = click.Path(file_okay=False, path_type=Path)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BuildError, OSError) as error:
            raise click.ClickException(str(error)) from error


def build(root: Path) -> None:
    from coursebuild.book import build_all

    build_all(root, root / "_build", click.echo)
    click.echo(f"\nThe book is ready. Open {(root / '_build/html/index.html').as_uri()}")


@click.group(cls=Commands)
@click.version_option(package_name="lecturekit")
def commands() -> None:
    """Build and teach the course in this folder."""
    # A page is a tree of very many small objects, which by default are searched for garbage anew
    # after every few hundred, and once more at the end.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    skip_address_grammars()
    # Into a pipe, Windows writes a code page that has no θ.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@commands.command()
def book() -> None:
    """Build the site, notebooks, sheets, PDF and course pack into _build/.

    A page runs again only if its code, its data or the lecturekit package has changed. Any warning
    or failing cell fails the build.
    """
    build(find_root(Path.cwd()))


@commands.command()
@click.option("--slides", is_flag=True, help="Then bring the decks up to date too.")
def update(slides: bool) -> None:
    """Bring the site's pages up to date, quickly. Downloads wait for `book`."""
    root = find_root(Path.cwd())
    install_kernel(root)  # which loads while Sphinx does
    from coursebuild.website import build_site

    build_site(root, root / "_build", update=True)
    click.echo("The pages are up to date.")
    if slides:
        from coursebuild.slides.build import build_slides

        build_slides(root, root / "_build")


@commands.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def watch(port: int) -> None:
    """Show the site on this computer, and update and reload it whenever you save a file."""
    from coursebuild.watch import watch_course

    watch_course(find_root(Path.cwd()), port)


@commands.command()
@click.argument(
    "pages", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--out", type=FOLDER, help="Where to write.  [default: _build/preview]")
@click.option(
    "--seeds",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    help="How many other seeds a sheet is tried with.",
)
def preview(pages: tuple[Path, ...], out: Path | None, seeds: int) -> None:
    """Build only the given chapters, sheets, exams or decks, in every form.

    References to other pages are listed and left unresolved.
    """
    from coursebuild.book import preview_all
    from coursebuild.sheets.preview import preview_sheet
    from coursebuild.slides.build import preview_deck

    root = find_root(pages[0])
    out = out or root / "_build" / "preview"
    given_sheets = [page for page in pages if page.resolve().parent.name in ("sheets", "exams")]
    for sheet in given_sheets:
        click.echo(preview_sheet(sheet, out, seeds))
    decks = [page for page in pages if page.resolve().parent.name == "slides"]
    for deck in decks:
        click.echo(preview_deck(root, deck, out.resolve()))
    if others := [page for page in pages if page not in given_sheets + decks]:
        for path in preview_all(root, others, out.resolve()):
            click.echo(path)


@commands.command("class", context_settings={"ignore_unknown_options": True})
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def teach(jupyter_options: tuple[str, ...]) -> None:
    """Open JupyterLab on your own copy of the notebooks, in classroom/.

    Nothing there is ever overwritten. Delete or rename a notebook to get its newest version.
    """
    from coursebuild import classroom

    root = find_root(Path.cwd())
    if classroom.missing_notebooks(root):
        build(root)
    classroom.fill_classroom(root, root / "_build")
    click.echo(f"Your notebooks are in {root / 'classroom'}. Delete one to get its newest version.")
    sys.exit(classroom.open_classroom(root, jupyter_options))


@commands.command("sheets")
@click.option("--seed", type=click.IntRange(min=0), required=True, help="Picks the numbers.")
@click.option("--out", type=FOLDER, help="Write this version here and leave the course as it is.")
def make_sheets(seed: int, out: Path | None) -> None:
    """Make the exercise sheets again with other numbers.

    The same seed gives the same sheets. Without --out the seed becomes the course's own, so the
    site, hand-outs, solutions and course pack all change to it, in later builds too.
    """
    from coursebuild.sheets.build import build_sheets, save_seed
    from coursebuild.sheets.seed import read_seed

    root = find_root(Path.cwd())
    if out is None:
        before = read_seed(root)
        save_seed(root, seed)
        if seed != before:
            click.echo(f"Version {seed} replaces {before}, which --seed {before} brings back.")
        build(root)
    else:
        refuse_published(root, out)
        build(root)  # the sheets cite the book's theorems by number
        build_sheets(root, root / "_build", seed=seed, out=out.resolve())
        click.echo(f"Version {seed} of the sheets is in {out}")
