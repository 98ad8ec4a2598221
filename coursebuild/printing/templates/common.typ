// The look shared by the book and the sheets, and the functions that converted pages call.

#let ink = rgb("#1f4e79")
#let muted = luma(95)
#let hairline = 0.4pt + luma(170)
#let horizontalrule = line(length: 100%, stroke: hairline)

// Shrinks what is wider than the room it has, rather than let it run into the margin.
#let fitted(body, room) = {
  let width = measure(body).width
  if width > room { scale(room / width * 100%, reflow: true, box(width: width, body)) } else { body }
}

#let displayed(number: none, body) = block(width: 100%, above: 0.95em, below: 0.95em, layout(size => {
  let tag = if number == none { [] } else { text(style: "normal", number) }
  let margin = if number == none { 0pt } else { measure(tag).width + 8pt }
  let centred = measure(body).width + 2 * margin <= size.width
  grid(
    columns: (if centred { margin } else { 0pt }, 1fr, margin),
    align: (left, center + horizon, right + horizon),
    [], fitted(body, size.width - margin), tag,
  )
}))

#let lead-in(body) = block(width: 100%, sticky: true, { body; parbreak() })

// Code and what it gives
#let listing(sticky: false, whole: false, draws: none, body) = block(
  width: 100%, fill: luma(246), inset: (x: 7pt, y: 6pt), radius: 2pt, spacing: 0.9em,
  sticky: sticky, breakable: not whole,
  { body; place(bottom + right, text(size: 8pt, fill: muted, emph(draws))) },
)
#let result(whole: false, size: 8pt, body) = block(
  width: 100%, stroke: (left: 1.2pt + luma(205)), inset: (left: 7pt, y: 2pt), above: 0.7em, below: 1em,
  breakable: not whole, { show raw.where(block: true): set text(size: size); body },
)

// Drawings are shrunk alike, so that their lettering matches from figure to figure.
#let drawing(path, alt: none, body) = layout(size => {
  let width = measure(image(path)).width * 0.8
  align(center, image(path, alt: alt, width: calc.min(width, size.width)))
})

#let typography(body) = {
  set text(
    font: (
      // Computer Modern's text fonts draw θ as ϑ, and lack most superscripts.
      (name: "Libertinus Serif", covers: regex("[α-ωϑϕϵ\u{2070}-\u{209f}²³¹]")),
      "New Computer Modern", "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans",
    ),
    size: 10.5pt, weight: 450, lang: "en", region: "gb",
  )
  set par(justify: true, leading: 0.68em, spacing: 1.05em)
  set list(indent: 0.6em)
  set enum(indent: 0.4em)
  set math.cases(gap: 0.7em)
  show link: set text(fill: ink, hyphenate: false)
  show raw: set text(font: ("DejaVu Sans Mono", "DejaVu Sans"), weight: 400, size: 1.02em)
  show raw.where(block: true): set text(size: 8pt)
  show raw.where(block: true): set par(justify: false, leading: 0.55em, spacing: 0.55em)
  // The rest of a long line is indented, so that it does not read as a line of its own.
  show raw.where(block: true): it => block(width: 100%, for line in it.lines {
    par(hanging-indent: 4.8em, if line.text == "" { hide[.] } else { line.body })
  })
  show heading: set text(fill: ink, hyphenate: false)
  show heading: set par(justify: false)

  set table(inset: (x: 6pt, y: 4.5pt), stroke: none)
  set table.hline(stroke: 0.4pt)
  show table: set par(justify: false)
  show table: set text(size: 0.92em)
  show table: it => {
    // Formulas stay whole, and a tall one gets the room it needs.
    show math.equation.where(block: false): it => context {
      let bounded = { set text(top-edge: "bounds", bottom-edge: "bounds"); it }
      box(if measure(bounded).height > 1.5em.to-absolute() { bounded } else { it })
    }
    it
  }
  show table.cell.where(y: 0): set text(weight: "bold")
  show figure.where(kind: table): set block(breakable: true)
  show table: it => context align(center, block(
    spacing: 1.3em, stroke: (y: 0.7pt), breakable: measure(it, width: 15cm).height > 6cm, align(left + horizon, it),
  ))
  body
}

// Exercise sheets
#let masthead(body) = block(width: 100%, stroke: (bottom: 0.7pt + ink), inset: (bottom: 9pt), below: 1.3em, {
  let data = json(bytes(sys.inputs.data))
  set par(justify: false)
  text(size: 9.5pt, fill: muted, grid(
    columns: (1fr, auto), column-gutter: 2em, align: (left, right),
    data.course, (data.lecturer, data.term).filter(line => line != "").join(linebreak()),
  ))
  v(0.5em)
  // The points stand at the end of the title's last line, or below it if there is no room.
  text(size: 17pt, weight: "bold", fill: ink, hyphenate: false, body)
  [ #box()#h(1fr)#box(text(fill: muted, data.points))]
})
#let aside(body) = [#h(1fr) #box(text(size: 9.5pt, weight: 450, fill: muted, body))]
#let part(letter, points, sticky: false, body) = context {
  let row = grid(
    columns: (2em, 1fr, 4.6em),
    strong(letter), body, align(right, text(size: 9pt, fill: muted, points)),
  )
  block(above: 1.1em, sticky: sticky, breakable: measure(row, width: 16cm).height > 4cm, row)
}
// Exams: the cover's fields and table of marks, and a part with room for its answer.
#let cover(body) = {
  let data = json(bytes(sys.inputs.data))
  let field(name) = (name, box(width: 100%, stroke: (bottom: 0.5pt)))
  block(below: 2em, grid(
    columns: (auto, 1fr), column-gutter: 1em, rows: 1.05cm, align: bottom,
    ..field[Name], ..field[Student number], ..field[Signature],
  ))
  let marks = data.marks.enumerate(start: 1).map(((n, points)) => (str(n), points))
  for row in (..marks, (strong[Total], data.total)).chunks(9) {
    block(below: 1.6em, grid(
      columns: (auto,) + (1fr,) * row.len(), rows: (auto, auto, 1.1cm), inset: 6pt, stroke: 0.5pt,
      align: (x, _) => horizon + if x == 0 { left } else { center },
      [Problem], ..row.map(pair => pair.first()),
      [Points], ..row.map(pair => pair.last()),
      [Marks], ..row.map(_ => []),
    ))
  }
  body
}
// What is left of a page is shared out among its parts.
#let with-room(points, body) = {
  block(breakable: false, above: 1.1em, below: 0pt, { body; v(calc.min(1.2cm + points * 2.3cm, 17cm)) })
  v(points * 1fr)
}
#let solution(body) = block(
  width: 100%, stroke: (left: 1.5pt + ink), inset: (left: 10pt, y: 4pt), above: 1em, below: 1.3em,
  { block(sticky: true, below: 0.7em, text(fill: ink, weight: "bold")[Solution]); body },
)

// Links. A target outside the printed pages falls back to its page, or to plain text.
#let anchor(name, body) = [#metadata(none)#label(name)]
#let goto(name, page, body) = context {
  let found = query(label(name)) + query(label(page))
  if found == () { body } else { link(found.first().location(), body) }
}

// Headings carry the site's numbers. Level 1 is kept for the parts.
#let book-part(name) = heading(level: 1, name)
#let titled(depth, number, listed: true, body) = heading(
  level: depth + 1, outlined: listed, bookmarked: depth <= 2,
  numbering: if number != "" { (..) => number }, body,
)

// Theorems and their kin
#let tints = (
  theorem: ink, lemma: ink, corollary: ink, proposition: ink,
  definition: rgb("#2e6b4f"), trap: rgb("#a6411f"), predict: rgb("#6a4a92"), note: luma(70),
  question: rgb("#6a4a92"),
)
#let box-title(kind, numbered: false, body) = block(sticky: true, below: 0.7em, {
  set par(justify: false)
  set text(fill: tints.at(kind, default: black))
  if kind == "proof" { emph(body) } else if numbered { body } else { strong(body) }
})
#let boxed(kind, body) = if kind == "stop" {
  block(
    width: 100%, stroke: (y: hairline), inset: (y: 8pt), above: 1.6em, below: 1.6em, breakable: false,
    text(size: 9.5pt, fill: muted, body),
  )
} else if kind in tints {
  let tint = tints.at(kind)
  let frame(breakable) = block(
    width: 100%, fill: tint.lighten(94%), stroke: (left: 1.6pt + tint), breakable: breakable,
    inset: (x: 10pt, y: 8pt), above: 1.3em, below: 1.3em, body,
  )
  // A short statement stays on one page.
  context frame(measure(frame(false), width: 15cm).height > 7.5cm)
} else {
  block(width: 100%, above: 1.3em, below: 1.3em, body)
}
#let flush-right(body) = [#h(1fr)#sym.wj#box(inset: (left: 0.8em), body)]
#let end-mark(kind, body) = flush-right(if kind == "proof" { $square$ } else { text(fill: muted, $diamond.stroked$) })
// Sets an end mark beside the last line of a formula.
#let beside(body) = place(bottom + right, body)

#let solution-page(name, body) = [#h(1fr) #box()#flush-right(context {
  let place = query(label(name)).first().location()
  link(place, text(size: 9pt)[Solution on page #counter(page).at(place).first()])
})]
#let solutions(body) = {
  heading(level: 3, outlined: false, bookmarked: true)[Answers and solutions]
  set text(size: 9.5pt)
  body
}

// Figures
#let illustration(body) = block(width: 100%, breakable: false, above: 1.2em, below: 1.5em, body)
// Stands in the text if its number is among those fitting, and otherwise moves on to the next page.
// The two marks tell floats.py on which pages its place in the text and the thing itself are.
#let movable(number, fitting: "[]", body) = {
  let mark(role) = place(context [#metadata((number, role, here().page()))<movable>])
  mark("place")
  let whole = illustration({ mark("figure"); body })
  if number in json(bytes(fitting)) { whole } else { place(auto, float: true, clearance: 1.8em, align(left, whole)) }
}
#let captioned(sticky: false, body) = block(width: 100%, inset: (x: 1.2em), above: 0.8em, sticky: sticky, {
  set text(size: 9.3pt)
  align(center, block(align(left, body)))
})
#let still(panels, settings, numbers, alt: none, explained: false, body) = block(
  width: 100%, breakable: false, stroke: hairline, radius: 3pt, inset: 8pt, above: 1.2em, below: 1.2em,
  {
    set par(justify: false)
    for row in panels.chunks(2) {
      let drawings = row.map(panel => drawing(panel, alt: alt)[])
      block(spacing: 0.5em, grid(columns: (1fr,) * calc.min(panels.len(), 2), column-gutter: 1em, ..drawings))
    }
    set text(size: 9pt, hyphenate: false)
    show regex("⁽[⁰¹]⁾"): it => super(typographic: false, size: 0.75em, if "⁰" in it.text [(0)] else [(1)])
    let listed(pairs) = pairs.map(((name, value)) => box[#name: #strong(value)]).join([#h(1em) ])
    let rows = (([Explorer at], listed(settings)), ([Read-out], listed(numbers)), ([], body))
    block(above: 0.8em, width: 100%, stroke: (top: hairline), inset: (top: 7pt), grid(
      columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.7em,
      ..rows.filter(row => row.last() != none).map(((name, row)) => (text(fill: muted, emph(name)), row)).flatten(),
    ))
    if explained {
      block(above: 1em, text(fill: muted, emph[
        In print, an explorer is a still at its starting values, at times with a second one. On the book's website it moves.
      ]))
    }
  },
)

// Lists of works, terms and functions
#let cited-work(body) = block(spacing: 0.8em, inset: (left: 1.5em), {
  set par(justify: false, first-line-indent: (amount: -1.5em, all: true))
  body
  parbreak()
})
#let term(body) = block(sticky: true, above: 0.95em, below: 0.55em, strong(body))
#let signature(member: false, body) = block(sticky: true, above: if member { 1.2em } else { 1.8em }, below: 0.6em, {
  set text(font: "DejaVu Sans Mono", size: 8pt, weight: if member { 400 } else { 700 }, fill: ink)
  show emph: set text(weight: 400)
  par(hanging-indent: 2.4em, body)
})
// What a function or class does, in smaller type than the course itself.
#let entry(body) = {
  set text(size: 9.3pt, hyphenate: false)
  set par(justify: false, leading: 0.6em, spacing: 0.8em)
  set list(spacing: 0.6em)
  show raw.where(block: true): set text(size: 7.2pt)
  body
}
#let indented(body) = block(width: 100%, inset: (left: 1.2em), above: 0.55em, body)
