"""Write every form of every sheet and exam: hand-outs for students, and the instructor's folder."""

from pathlib import Path

from coursebuild.course import BuildError, Course, front_matter, page_of, read_course
from coursebuild.fingerprints import fingerprint
from coursebuild.outputs import Outputs, refuse_published
from coursebuild.printing.typeset import printer_digest
from coursebuild.sheets.cache import sheet_key, solved_sheet
from coursebuild.sheets.exams import exam_forms, exam_names
from coursebuild.sheets.model import Sheet
from coursebuild.sheets.notebooks import sheet_notebook
from coursebuild.sheets.paper import sheet_pdf
from coursebuild.sheets.references import Resolve, recorded_references, references_in, resolver
from coursebuild.sheets.seed import SEED_FILE, read_seed
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import Source, exam_paths, is_exam, read_sheet, sheet_paths
from coursebuild.starter import Starter, read_starter

CONFIG = "instructor/nbgrader_config.py"
MARKING = Path(__file__).with_name("marking.py")


def build_sheets(
    root: Path, build: Path, *, seed: int | None = None, out: Path | None = None
) -> None:
    """Write handouts/ and instructor/ into build, whose site must be built, or into out.

    Only a separate folder out may have a seed other than the site's.
    """
    site_seed = read_seed(root)
    seed = site_seed if seed is None else seed
    out = out or build
    if seed != site_seed and out.resolve() == build.resolve():
        raise BuildError(f"the site has seed {site_seed}; give seed {seed} a folder of its own")
    outputs = sheet_outputs(root, out)
    course, known, printer = read_course(root), recorded_references(build), printer_digest()

    starter = read_starter(root)
    files, keys = {CONFIG: MARKING.read_bytes()}, {CONFIG: ""}
    for path in [*sheet_paths(root), *exam_paths(root)]:
        source = read_sheet(path)
        resolve = resolver(source, known, course.baseurl)
        references = [resolve(role) for _, role in references_in(source)]
        settings = printer, course, starter, front_matter(path)
        key = fingerprint(sheet_key(path, seed, build), settings, references)
        sheet = solved_sheet(path, seed, build)
        names = form_names(path)
        keys |= dict.fromkeys(names, key)
        if not all(outputs.is_current(name, key) for name in names):
            files |= forms(sheet, source, course, resolve, starter)
        data = data_files(sheet, path)
        files, keys = files | data, keys | dict.fromkeys(data, "")
    # Written only now, so that a faulty sheet cannot leave two seeds side by side.
    outputs.keep_only(keys)
    for name, content in files.items():
        outputs.write(name, content, keys[name])


def sheet_outputs(root: Path, out: Path) -> Outputs:
    refuse_published(root, out)
    return Outputs(root, out, "instructor/.written.json")


def form_names(path: Path) -> list[str]:
    if is_exam(path):
        return exam_names(path)
    name = page_of(path).filename
    return [
        f"handouts/{name}.pdf",
        f"handouts/{name}.ipynb",
        f"instructor/{name}-solutions.pdf",
        f"instructor/source/{name}/{name}.ipynb",
    ]


def data_files(sheet: Sheet, path: Path) -> dict[str, bytes]:
    """The files that the given code reads, beside both notebooks."""
    if is_exam(path):
        return {}
    folders = ["handouts", f"instructor/source/{page_of(path).filename}"]
    return {
        f"{folder}/{name}": (path.parent / name).read_bytes()
        for folder in folders
        for name in sheet.data
    }


def forms(
    sheet: Sheet, source: Source, course: Course, resolve: Resolve, starter: Starter
) -> dict[str, bytes]:
    if is_exam(path := source.path):
        return exam_forms(sheet, source, course, resolve)
    contents = []
    for solutions in (False, True):
        contents.append(sheet_pdf(sheet, path, course, resolve, solutions=solutions))
        notebook = sheet_notebook(sheet, course, resolve, starter, solutions=solutions)
        contents.append(notebook.encode())
    return dict(zip(form_names(path), contents, strict=True))


def save_seed(root: Path, seed: int) -> None:
    """Make seed that of every later build, unless a sheet fails with it."""
    for path in [*sheet_paths(root), *exam_paths(root)]:
        solve(read_sheet(path), seed, show=False)
    (root / SEED_FILE).write_text(f"{seed}\n", encoding="utf-8")
