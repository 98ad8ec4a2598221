"""From HTML to PDF, on pages small enough to write out here."""

import re
from urllib.parse import quote

import pytest
from pypdf import PdfReader

from coursebuild.course import Page
from coursebuild.printing.article import page_to_typst
from coursebuild.printing.book import build_book
from coursebuild.printing.typeset import (
    TEMPLATES,
    PrintError,
    find_marks,
    maths,
    to_pdf,
    to_typst,
    typesetter,
)

THEOREM = (
    '<div class="admonition theorem" id="thm"><p class="admonition-title">'
    '<span class="caption-number">Theorem 1.1 </span></p><p>It holds.</p></div>'
)


@pytest.fixture
def print_book(tmp_path):
    """Prints a book with these pages' HTML, and returns the PDF's path."""
    (tmp_path / "_config.yml").write_text("title: 'Odds #1 $ \"and\" ends'", "utf-8")
    (tmp_path / "_toc.yml").write_text(
        "root: a\nparts:\n- {caption: One, chapters: [file: b]}", "utf-8"
    )
    (tmp_path / "html").mkdir()

    def print_book(**pages):
        for name, html in pages.items():
            page = f"<article><section><h1>Page {name}</h1>{html}</section></article>"
            (tmp_path / "html" / f"{name}.html").write_text(page, encoding="utf-8")
        return build_book(tmp_path, tmp_path)

    return print_book


def test_a_link_leads_to_its_theorem(print_book):
    filler = "<p>Words.</p>" * 60
    book = PdfReader(print_book(a='<p><a href="b.html#thm">See</a></p>', b=filler + THEOREM))
    texts = [page.extract_text() for page in book.pages]
    assert 'Odds #1 $ "and" ends' in " ".join(texts[0].split())
    (link,) = next(page for page in book.pages if "See" in page.extract_text())["/Annots"]
    target = book.get_page_number(link.get_object()["/Dest"][0].get_object())
    assert "Theorem 1.1" in " ".join(texts[target].split())
    assert target == len(texts) - 1 > 4  # not the chapter's first page


def test_only_a_change_prints_again(print_book):
    written = print_book(a="<p>Old</p>", b="").stat().st_mtime_ns
    assert print_book(a="<p>Old</p>").stat().st_mtime_ns == written
    assert "New" in PdfReader(print_book(a="<p>New</p>")).pages[2].extract_text()


@pytest.mark.parametrize(
    "html",
    [r'<span class="math">\(\nosuchcommand{x}\)</span>', "漢", '<img src="https://a.example/b">'],
)
def test_what_cannot_be_printed_names_its_page(print_book, html):
    with pytest.raises(PrintError, match=r"b\.md"):
        print_book(a="", b=f"<p>{html}</p>")


def typst_of(tex):
    return "".join(to_typst(maths(tex, display=True), "test").split("\n", 1)[1].split())


@pytest.mark.parametrize(
    ("tex", "typst"),
    [
        (r"\frac{1}{\frac ab}", "$frac(1,frac(a,b))$"),
        (r"\frac{\left(a\right)}{b}", r"$frac(lr(\(a\)),b)$"),
        (r"\left[0,1\right)^2", r"$lr(\[0\,1\))^2$"),
        (r"a\!b\;c", "$a#h(-1em/6)bthickc$"),
        (r"\operatorname{Beta}(a)", r'$op("Beta",limits:#false)\(a\)$'),
        (r"a+\dots+b", "$a+dots.h.c+b$"),
        (r"\log|x|", r"$logthin\|x\|$"),
        (r"\frac ab\frac cd", "$frac(a,b)thinfrac(c,d)$"),
    ],
)
def test_formulas_that_pandoc_alone_gets_wrong(tex, typst):
    assert typst_of(tex) == typst


def test_the_usual_notation_prints(tmp_path):
    formulas = [
        r"\underline{\operatorname{E}}[\mathbf{1}_A \mid x] \le \overline{n}^{(0)} \bar\tau",
        r"\operatorname*{arg\,min}_{a \in \mathcal{A}} \Bigl\{ \lvert x \rvert \Bigr\} \|y\|_1",
        r"\begin{cases} \dfrac12 & \text{if } x > 1{,}000, \\ 0 & \text{else} \end{cases}",
        r"\begin{aligned} a &= \left.\tfrac{b}{c}\right|_0 \\ &\quad + A \cap B \end{aligned}",
        r"\left\{ x \middle| x \otimes y \right\} {\color{red} z} \tag{1}",
    ]
    html = "".join(f"<p>{maths(formula, display=True)}</p>" for formula in formulas)
    (tmp_path / "body.typ").write_text(to_typst(html, "test"), encoding="utf-8")
    pdf = tmp_path / "out.pdf"
    pdf.write_bytes(
        to_pdf(typesetter(tmp_path, "sheet.typ", {"title": "", "lecturer": "", "footer": ""}))
    )
    text = PdfReader(pdf).pages[0].extract_text()
    assert "arg min" in text
    assert not set(text) & set("\\@#")


SHEET = {"title": "", "lecturer": "", "footer": ""}


def inline(tex):
    return to_typst(maths(tex, display=False), "test").split("\n", 1)[1].strip()


def evaluate(folder, expression):
    body = f'#import "/common.typ": *\n#context [#metadata({expression})<value>]'
    (folder / "body.typ").write_text(body, encoding="utf-8")
    return find_marks(typesetter(folder, "sheet.typ", SHEET), "value")[0]


def test_no_name_of_the_templates_hides_one_of_typsts_maths(tmp_path):
    # With a colour called accent, \widehat{ab} printed as rgb("#1f4e79")(ab, ^).
    ours = set(re.findall(r"^#let ([\w-]+)", (TEMPLATES / "common.typ").read_text("utf-8"), re.M))
    typsts = set(evaluate(tmp_path, "dictionary(math).keys()"))
    assert "accent" in typsts
    assert ours
    assert not ours & typsts


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"f(x \mid \theta) = (1 - \theta)^2", "f(x divides theta) = (1 - theta)^2"),
        (r"\{\theta : a > 0\}", "{theta : a > 0}"),
        (r"x \text{ if } y", 'x "if" y'),
    ],
)
def test_a_formula_is_as_wide_as_one_written_in_typst(tmp_path, tex, plain):
    widths = f"([{inline(tex)}], ${plain}$).map(it => measure(it).width.pt())"
    ours, expected = evaluate(tmp_path, widths)
    assert ours == pytest.approx(expected, abs=0.3)


def test_no_line_ends_inside_a_short_bracket_or_a_reference(print_book):
    formula = r'<span class="math">\(f(a \mid b) + g(c - d)\)</span>'
    phrases = (formula, "Theorem 4.1", "[0.25, 0.75]", "E-admissible")
    html = "".join(
        f"<p>{'i ' * (50 + n)}{phrase} and so on</p>" for phrase in phrases for n in range(20)
    )
    text = "\n".join(page.extract_text() for page in PdfReader(print_book(a=html, b="")).pages)
    assert re.search(r"\+\s*\n", text)  # some lines do end inside the formula
    assert not re.search(r"(∣|−|Theorem|0\.25,|E-) *\n", text)


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def figure(points):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="200pt" height="{points}pt"/>'
    return (
        f'<figure><img src="data:image/svg+xml,{quote(svg)}"><figcaption>'
        '<span class="caption-number">Figure 1.1 </span></figcaption></figure>'
    )


def test_a_figure_that_fits_stays_in_its_place(print_book):
    page = PdfReader(print_book(a="", b=f"<p>Before</p>{figure(100)}<p>After</p>")).pages[-1]
    lines = page.extract_text(extraction_mode="layout").split()
    assert lines.index("Before") < lines.index("Figure") < lines.index("After")


def test_text_fills_the_room_that_a_figure_cannot_use(print_book):
    pages = texts(print_book(a="", b="<p>Words.</p>" * 20 + figure(500) + "<p>After</p>"))
    assert "After" in pages[-2]
    assert "Figure 1.1" in pages[-1]


EXERCISE = (
    '<div class="admonition exercise"><p class="admonition-title">Exercise</p><p>First</p></div>'
    '<details class="admonition solution"><summary>Answer</summary><p>So.</p></details>'
)


@pytest.mark.parametrize(
    ("html", "last"),
    [
        (r'<p>First</p><div class="math">\[\frac{1}{\text{Last}}\]</div>', "Last"),
        ("<pre>First\n2\n3\n4\n5\nLast</pre>", "Last"),
        (EXERCISE, "Solution on page"),
    ],
    ids=["formula", "code", "exercise"],
)
def test_what_belongs_together_stays_on_one_page(print_book, html, last):
    # Each chapter starts a page, and pushes the passage one line further down it.
    chapters = [f"<h1>Trial</h1>{'<p>Words.</p>' * n}{html}" for n in range(26, 36)]
    pages = [page for page in texts(print_book(a="", b="".join(chapters))) if "First" in page]
    assert {"Trial Words." in page for page in pages} == {True, False}
    assert all(last in page for page in pages)


def test_a_problems_points_stand_beside_its_title(tmp_path):
    file = tmp_path / "sheet.html"
    file.write_text(
        "<article><h2>Odds</h2><p><em>5 points</em></p><p>Find them.</p></article>", "utf-8"
    )
    source = page_to_typst(Page("sheets/sheet-01"), file, tmp_path, explains=False)
    assert "[Odds#aside[5 points];]" in source
    assert source.count("5 points") == 1


def test_only_the_first_still_says_that_it_moves(print_book):
    explorer = (
        '<div class="cell"><div class="cell_output"><div class="lk-explorer"></div></div></div>'
    )
    pages = texts(print_book(a=explorer * 2, b=explorer))
    assert [page.count("website it moves") for page in pages] == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    "tex",
    [
        r"\left[\begin{matrix}1 & 2\\3 & 4\end{matrix}\right]",
        r"\left(\begin{array}{c|c}1 & 2\\\hline 3 & 4\\\end{array}\right)",
        r"\begin{vmatrix}1 & 2\\3 & 4\end{vmatrix}",
        r"\frac{\begin{smallmatrix}1 & 2\\3 & 4\end{smallmatrix}}{x}",
    ],
)
def test_a_matrix_keeps_its_entries_apart(tex):
    assert re.search(r"mat\(.*zws1,zws2;zws3,zws4\)", typst_of(tex))


def test_a_wide_table_is_printed_in_pieces_that_name_their_rows(print_book):
    numbers = [f"0.1428{column:02}" for column in range(12)]
    cells = "".join(f"<td>{number}</td>" for number in numbers)
    book = PdfReader(print_book(a=f"<table><tr><th>mean</th>{cells}</tr></table>", b=""))
    words = book.pages[2].extract_text().split()
    assert [word for word in words if word.startswith("0.")] == numbers
    assert words.count("mean") == 2


def test_a_still_stays_before_its_answer_and_shows_a_second_position(print_book):
    still = (
        '<div class="cell"><div class="cell_output"><div class="lk-explorer">'
        '<svg width="300" height="300"></svg><p class="lk-text" data-second="Then">First</p>'
        "</div></div></div>"
    )
    book = PdfReader(print_book(a="<p>Words.</p>" * 24 + still + "<p>Answer</p>", b=""))
    text = "".join(page.extract_text() for page in book.pages)
    assert re.findall("First|Then|Answer", text) == ["First", "Then", "Answer"]
