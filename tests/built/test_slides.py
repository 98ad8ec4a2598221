"""Decks: on the small course with an explorer added, and then every deck of the book."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from coursebuild.course import BuildError, reading_order
from coursebuild.questions import read_questions
from coursebuild.slides.build import build_slides

HERE = Path(__file__).parent
FAULTS = (HERE / "slide_faults.js").read_text("utf-8")
DECK = "slides/01-coins.md"
EXPLORER = """```{code-cell} ipython3
import lecturekit as lk

lk.explore.hpd()
```

"""
MOVING = "\n##\n@explore.hpd predict\n\n## Regions\n@explore.hpd\n\n## Again\n@explore.hpd\n"


@pytest.fixture(scope="module")
def course(small_course):
    answer = "```{admonition} Answer"
    small_course.edit("chapters/01-coins.md", answer, EXPLORER + answer)
    small_course.edit("_config.yml", "author: ''", "author: 'A <b> & $5'")
    small_course.write(DECK, small_course.read(DECK) + MOVING)
    result = small_course.run("-m", "lecturekit", "book")
    assert result.returncode == 0, result.stdout
    return small_course


@pytest.fixture
def remake(course):
    """Builds the deck from another text, and returns its slides."""
    kept = {name: course.read(name) for name in (DECK, "_toc.yml")}

    def remake(text):
        course.write(DECK, text)
        build_slides(course.root, course.root / "_build")
        return slides(course)

    yield remake
    course.write("_toc.yml", kept["_toc.yml"])
    remake(kept[DECK])


def slides(course):
    html = course.read("_build/html/slides/01-coins.html")
    return BeautifulSoup(html, "html.parser").select(".slides > section")


def words(tag):
    return " ".join(tag.get_text().split())


def printed(course):
    pages = PdfReader(course.root / "_build/html/slides/01-coins.pdf").pages
    return [" ".join(page.extract_text().split()) for page in pages]


def open_deck(browser, file):
    """The page, and a list that fills with its errors and its requests to anywhere else."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("requestfailed", lambda request: trouble.append(request.url))
    page.route("http*://**", lambda route: route.abort())
    page.goto(file.as_uri())
    page.wait_for_selector(".reveal.ready")
    return page, trouble


def faults_on_two_screens(page):
    faults = []
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("Reveal.layout()")
        faults += page.evaluate(FAULTS)
    return faults


def test_a_deck_has_the_books_words_and_numbers(course):
    title, opening, definition, theorem, proof, figure, *_ = slides(course)
    assert (title.h1.text, title.select_one(".byline").text) == ("Coins", "A <b> & $5")
    assert "We saw 7 heads. A toss costs $1, and <b> stays text." in words(opening)
    assert words(opening.aside) == r"Ask the room first. Most will say \(\theta = 0.7\)."
    assert words(definition.h2) == "Definition 1.1 (Share)"
    assert "After 7 heads" in words(theorem)
    assert theorem.select_one(".equation")["data-number"] == "1.1"
    assert words(theorem.select_one(".fragment")) == "It holds for dice too, by Theorem 2.1."
    assert (proof.ol["start"], len(proof.select("li"))) == ("2", 1)
    assert "Equation (1.1) has" in words(figure)
    assert figure.img["alt"] == "A rising line."
    assert "Figure 1.1" in words(figure.footer)
    assert 'href="../slides/01-coins.html"' in course.read("_build/html/chapters/01-coins.html")
    assert "../slides/" not in course.read("_build/html/chapters/02-dice.html")


def test_an_answer_comes_after_its_question(course):
    vote, answer = (s for s in slides(course) if s["data-kind"] in ("question", "answer"))
    assert "Right." not in words(vote)
    assert not vote.select("[data-verdict]")
    assert answer.select_one("[data-verdict=right]")["data-letter"] == "B"
    assert "The number of tosses grows too." in words(answer.aside)
    before, after = (page for page in printed(course) if "One more toss" in page)
    assert "Right." not in before
    assert "Right. From 7 of 10" in after


def test_the_pdf_keeps_pauses_and_leaves_out_notes(course):
    pages = printed(course)
    assert "A <b> & $5" in pages[0]
    assert ["dice too" in page for page in pages if "After 7 heads" in page] == [False, True]
    assert not any("Ask the room" in page for page in pages)
    assert "HPD region" in pages[-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("@thm-updat", "nothing labelled 'thm-updat'"),
        ("See {prf:ref}`thm-updat`.", "nothing labelled 'thm-updat'"),
        ("@thm-update 2-3", "not within the 2 parts"),
        ("@thm-update prof", "may be followed by"),
        ("@def-share proof", "no proof box"),
        ("@explore.loss", "0 cells that show"),
        ("@the-update", "no box, equation"),
        ("{eval}`heads + 1`", "has no {eval}`heads + 1`"),
        ("{cite:t}`walley1991`", "not {cite:t}"),
        ("![A die](die.png)", "die.png is no picture"),
        ("```{note}\n```", "no directives"),
    ],
)
def test_a_fault_names_its_file_and_line(remake, line, message):
    with pytest.raises(BuildError, match=r"01-coins\.md:4: ") as fault:
        remake(f"## One\n<!-- two -->\nThree\n{line}\n")
    assert message in str(fault.value)


def test_the_whole_build_reports_a_fault_in_a_deck_in_one_line(course, remake):
    course.write(DECK, "## One\n@thm-mistyped\n")
    output = course.run("-m", "lecturekit", "book").stdout
    assert "01-coins.md:2: the book has nothing labelled 'thm-mistyped'" in output
    assert "Traceback" not in output


def test_boxes_without_a_label_and_values_in_formulas(remake):
    text = "## $s = {eval}`heads`$\n@explore.hpd answer\n@ex-half solution\n@eq-update\n"
    slide = remake(text)[1]
    assert words(slide.h2) == r"\(s = 7\)"
    assert "To the right" in words(slide)
    assert r"It is \(7/2\)." in words(slide)


def test_a_deck_adapts_to_a_chapter_that_is_left_out(course, remake):
    course.edit("_toc.yml", "chapters/02-dice", "chapters/bibliography")
    course.write("slides/02-dice.md", "## Dice\n@thm-dice\n")
    text = " ".join(map(words, remake(course.read(DECK))))
    (course.root / "slides/02-dice.md").unlink()
    assert "dice too, by a theorem in the omitted chapter “Dice”." in text
    assert "For dice" not in text
    assert not (course.root / "_build/html/slides/02-dice.html").exists()


def test_only_a_changed_deck_is_made_again(course, remake):
    pdf = course.root / "_build/.slides/01-coins.pdf"
    remake(course.read(DECK))
    made = pdf.stat().st_mtime_ns
    assert "Ask the class" in words(remake(course.read(DECK).replace("the room", "the class"))[1])
    assert pdf.stat().st_mtime_ns == made
    course.edit("_build/html/chapters/02-dice.html", "hold for dice", "hold for all dice")
    remake(course.read(DECK))
    assert any("hold for all dice" in page for page in printed(course))


def test_a_crowded_slide_is_named(course, remake, browser, capsys):
    remake("## Fine\nShort.\n\n## Crowded\n" + "- a line\n" * 20)
    assert "01-coins.md:4: crowded" in capsys.readouterr().out
    page, _ = open_deck(browser, course.root / "_build/html/slides/01-coins.html")
    (fault,) = page.evaluate(FAULTS)
    assert fault.startswith("slide 3, line 4: text shrinks")
    page.close()


def test_preview_builds_one_deck(course, tmp_path):
    course.write("slides/02-dice.md", "## Dice\n@thm-dice\n{eq}`eq-update`\n## End of lecture\n##")
    result = course.run("-m", "lecturekit", "preview", "slides/02-dice.md", "--out", tmp_path)
    (course.root / "slides/02-dice.md").unlink()
    assert "Slides by lecture: 3, 1" in result.stdout
    assert [file.name for file in tmp_path.glob("html/slides/*.pdf")] == ["02-dice.pdf"]
    assert "Theorem 2.1" in (tmp_path / "html/slides/02-dice.html").read_text("utf-8")


def test_sliders_and_slides_share_the_keys(course, browser):
    page, trouble = open_deck(browser, course.root / "_build/html/slides/01-coins.html")
    assert faults_on_two_screens(page) == []
    regions = page.evaluate("Reveal.getTotalSlides()") - 2
    page.evaluate(f"Reveal.slide({regions})")

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("Reveal.getIndices().h"), page.inner_text(".present .lk-readout")

    start = after()[1]
    place, moved = after("ArrowDown", "ArrowLeft")
    assert place == regions
    assert moved != start
    assert after("PageDown") == (regions + 1, start)
    assert after("ArrowLeft") == (regions, moved)
    assert after("ArrowDown", "ArrowRight") == (regions, start)
    assert after("Escape", "ArrowRight")[0] == regions + 1
    ids = page.eval_on_selector_all(".lk-explorer [id]", "all => all.map((tag) => tag.id)")
    assert len(ids) == len(set(ids))
    assert trouble == []
    page.close()


def test_an_explorer_after_a_pause_takes_the_very_next_key(course, remake, browser):
    remake("## Later\nGuess.\n. . .\n@explore.hpd\n")
    page, _ = open_deck(browser, course.root / "_build/html/slides/01-coins.html")
    focused = page.evaluate("""() => {
        Reveal.slide(1);
        document.body.offsetHeight;
        Reveal.next();
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
        return Boolean(document.activeElement.closest(".lk-control"));
    }""")
    page.close()
    assert focused


def test_the_speaker_view_opens_from_a_file(course, browser):
    page, _ = open_deck(browser, course.root / "_build/html/slides/01-coins.html")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.get_by_text("Two lectures, of 7 minutes each.").wait_for()
    page.close()


def test_questions_as_data(course):
    (question,) = read_questions(course.root, course.root / "_build")
    assert (question.label, question.name) == ("q-head", "Question 1.1 (One more head)")
    assert [option.right for option in question.options] == [False, True, False]
    assert question.options[0].explanation == "<p>The number of tosses grows too.</p>"
    assert r"\(0&lt;s&lt;n\)" in question.stem
    assert "grows" not in question.stem


def test_notebook_and_print_keep_an_answer_out_of_sight(course):
    notebook = course.read("_build/notebooks/01-coins.ipynb")
    folded = notebook.partition("<details><summary><b>Answer to Question 1.1")[2]
    assert "From 7 of 10" in folded.partition("</details>")[0]
    assert notebook.count("From 7 of 10") == 1
    book = " ".join(
        page.extract_text() for page in PdfReader(course.root / "_build/book.pdf").pages
    )
    assert book.index("One more toss") < book.index("Halve them") < book.index("From 7 of 10")


DECKS = [
    page.stem
    for page in reading_order(HERE.parents[1])
    if (HERE.parents[1] / "slides" / f"{page.stem}.md").is_file()
]


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_of_the_book_fits(site, browser, name):
    page, trouble = open_deck(browser, site / "slides" / f"{name}.html")
    assert faults_on_two_screens(page) == []
    assert trouble == []
    page.close()
