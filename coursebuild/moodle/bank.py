"""The bank's files, in the form that Moodle's question/format/xml/format.php imports."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from coursebuild.course import Course, page_of, read_course
from coursebuild.fingerprints import code_digest, fingerprint
from coursebuild.moodle.problems import question_text, versions
from coursebuild.outputs import Outputs
from coursebuild.questions import Question, read_questions
from coursebuild.sheets.cache import sheet_key, solved_sheet
from coursebuild.sheets.markdown import problem_title
from coursebuild.sheets.model import Sheet
from coursebuild.sheets.references import Resolve, recorded_references, references_in, resolver
from coursebuild.sheets.seed import read_seed
from coursebuild.sheets.source import Source, read_sheet, sheet_paths

CONCEPTS = "concept-questions.xml"


def build_bank(root: Path, build: Path) -> None:
    """Write ``instructor/moodle/`` in ``build``, whose site must be built."""
    outputs, course = Outputs(root, build / "instructor/moodle", ".written.json"), read_course(root)
    seed, known = read_seed(root), recorded_references(build)
    writer = code_digest("moodle", "rendering.py")
    names = []
    if questions := read_questions(root, build):
        names.append(CONCEPTS)
        outputs.write(CONCEPTS, quiz(concept_questions(questions, course)))
    for path in sheet_paths(root):
        source, sheet = read_sheet(path), solved_sheet(path, seed, build)
        if not any(part.answers for problem in sheet.problems for part in problem.parts):
            continue
        resolve = resolver(source, known, course.baseurl)
        references = [resolve(role) for _, role in references_in(source)]
        key = fingerprint(sheet_key(path, seed, build), course.title, references, writer)
        names.append(name := f"{page_of(path).filename}.xml")
        if not outputs.is_current(name, key):
            outputs.write(name, quiz(sheet_questions(source, sheet, course, resolve)), key)
    outputs.keep_only(names)


def quiz(questions: Iterable[Element]) -> bytes:
    root = Element("quiz")
    root.extend(questions)
    indent(root)
    # XML cannot hold control characters, not even escaped.
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def concept_questions(questions: list[Question], course: Course) -> Iterator[Element]:
    chapter = None
    for question in questions:
        if question.chapter != chapter:
            chapter = question.chapter
            yield _category(course.title, "Concept questions", f"Chapter {chapter.number:02}")
        element = _question("multichoice", question.name, question.stem)
        settings = {"defaultgrade": "1", "single": "true", "shuffleanswers": "true"}
        for tag, value in (settings | {"answernumbering": "none"}).items():
            SubElement(element, tag).text = value
        for option in question.options:
            answer = _text(element, "answer", option.text, format="html")
            answer.set("fraction", "100" if option.right else "0")
            _text(answer, "feedback", option.explanation, format="html")
        yield element


def sheet_questions(
    source: Source, sheet: Sheet, course: Course, resolve: Resolve
) -> Iterator[Element]:
    """A category for each problem, from which a quiz draws one version for each student."""
    for written, problem in zip(source.problems, sheet.problems, strict=True):
        if not any(part.answers for part in problem.parts):
            continue
        title = problem_title(problem)
        yield _category(course.title, sheet.title, title + " (graded)" * problem.graded)
        for number, version in enumerate(versions(source, written, sheet.seed), 1):
            name = f"{title}, version {number:03}"
            element = _question("cloze", name, question_text(version, resolve))
            for file in map(PurePosixPath, version.data):
                folder = "/".join(["", *file.parent.parts, ""])
                attached = SubElement(element[1], "file", name=file.name, path=folder)
                attached.set("encoding", "base64")
                attached.text = b64encode((source.path.parent / file).read_bytes()).decode()
            yield element


def _category(*names: str) -> Element:
    # A single slash would start a subcategory; Moodle strips whatever looks like a tag.
    path = [escape(name, quote=False).replace("/", "//") for name in filter(None, names)]
    element = Element("question", type="category")
    padded = [re.sub(r"^(?=/)|(?<=/)$", " ", name) for name in path]
    _text(element, "category", "/".join(["$course$", "top", *padded]))
    return element


def _question(kind: str, name: str, html: str) -> Element:
    element = Element("question", type=kind)
    _text(element, "name", escape(name, quote=False))
    _text(element, "questiontext", html, format="html")
    return element


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
