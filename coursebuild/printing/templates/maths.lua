-- TeX to Typst. pandoc does the work; this mends what it gets wrong, at times silently: it writes
-- a fraction of fractions as 1/a/b, \! as a whole em, and \left[ \right) so that Typst stops.
-- A mended piece travels through pandoc as \text{@N@}.

local SPACES = {
  ["!"] = "#h(-1em / 6)", [";"] = "thick", [":"] = "med", [">"] = "med", [" "] = "#h(0.4em)",
}
local BRACKETS = {
  ["("] = "\\(", [")"] = "\\)", ["["] = "\\[", ["]"] = "\\]", ["/"] = "\\/", ["."] = "",
  ["\\{"] = "\\{", ["\\}"] = "\\}", ["\\lbrace"] = "\\{", ["\\rbrace"] = "\\}",
  ["|"] = "bar.v", ["\\vert"] = "bar.v", ["\\lvert"] = "bar.v", ["\\rvert"] = "bar.v",
  ["\\|"] = "‖", ["\\Vert"] = "‖", ["\\lVert"] = "‖", ["\\rVert"] = "‖",
  ["\\langle"] = "⟨", ["\\rangle"] = "⟩",
  ["\\lfloor"] = "⌊", ["\\rfloor"] = "⌋", ["\\lceil"] = "⌈", ["\\rceil"] = "⌉",
}
-- A little under TeX's sizes, because Typst rounds up to the font's next bracket.
local SIZES = { big = 115, Big = 175, bigg = 235, Bigg = 295 }
local SIDES = { l = "opening", r = "closing", m = "relation", [""] = "normal" }
local STYLES = { frac = "", tfrac = "inline(", dfrac = "display(" }
local OPENING = { ["("] = true, ["["] = true, ["\\{"] = true }
local CLOSING = { [")"] = true, ["]"] = true, ["\\}"] = true }
-- No line ends inside a formula, or a pair of brackets, with at most this many symbols.
-- Typst's scripts() makes one piece of its content, and leaves the spacing within it alone.
local SHORT_FORMULA, SHORT_BRACKET = 9, 20

-- pandoc writes these as lines of the whole formula, so that a matrix's entries run together.
local GRIDS = { matrix = "c", smallmatrix = "c", gathered = "c", array = "", aligned = "rl", split = "rl", alignedat = "rl" }

-- The rows of cells in the environment whose content starts at position, and where it ends.
local function cells_of(tex, position)
  local rows, start, depth = { {} }, position, 0
  while true do
    local token = tex:match("^\\%a+", position) or tex:match("^\\.", position) or tex:sub(position, position)
    assert(token ~= "")
    local last = token == "\\end" and depth == 0
    if last or (depth == 0 and (token == "&" or token == "\\\\")) then
      table.insert(rows[#rows], tex:sub(start, position - 1))
      if last then
        if #rows > 1 and #rows[#rows] == 1 and not rows[#rows][1]:gsub("\\hline", ""):match("%S") then
          rows[#rows] = nil
        end
        return rows, tex:match("^\\end%s*%b{}()", position)
      elseif token ~= "&" then
        rows[#rows + 1] = {}
        token = tex:match("^\\\\%[[%d.-]+%a%a%]", position) or token
      end
      start = position + #token
    elseif token == "{" or token == "\\begin" then
      depth = depth + 1
    elseif token == "}" or token == "\\end" then
      depth = depth - 1
    end
    position = position + #token
  end
end

-- Whether Typst might end a line inside tex, although it has at most limit symbols.
local function stays_whole(tex, limit)
  local symbols = tex:gsub("\\%a+line", ""):gsub("\\%a+", "="):gsub("[%s{}^_]", "")
  return #symbols <= limit and symbols:match(".[-+=<>:].") and not tex:match("&")
end

-- Rewrites tex command by command, and adds the Typst code of each mended piece to held.
local function mend(tex, held, display, in_line)
  local position, in_cases = 1, false
  local function take(pattern)
    local found, after = tex:match("^(" .. pattern .. ")()", position)
    position = after or position
    return found
  end
  local function token()
    return take("\\%a+") or take("\\.") or take(utf8.charpattern)
  end
  local function argument()
    take("%s*")
    local group = take("%b{}")
    return group and group:sub(2, -2) or token()
  end
  local function hold(code)
    held[#held + 1] = code
    return "\\text{@" .. #held .. "@}"
  end

  local function grid(environment)
    local lines, columns = GRIDS[environment] == "rl", GRIDS[environment]
    if environment == "array" or environment == "alignedat" then
      local given = argument()
      columns = lines and columns or given
    end
    local rows, rules, bars, code = nil, "", "", {}
    rows, position = cells_of(tex, position)
    for before in columns:gmatch("()|") do
      local count = #columns:sub(1, before):gsub("[^lcr]", "")
      bars = bars .. ((count > 0 and count < #rows[1]) and count .. "," or "")
    end
    columns = columns:gsub("[^lcr]", "")
    for y, row in ipairs(rows) do
      for x, cell in ipairs(row) do
        local plain, ruled = cell:gsub("\\hline", "")
        rules = rules .. ((ruled > 0 and y > 1) and (y - 1) .. "," or "")
        local side = columns:sub((x - 1) % #columns + 1):sub(1, 1)
        local opening = (side == "l" and "& " or "") .. (lines and 'display(class("normal", zws) ' or "zws ")
        opening = opening .. (lines and x > 1 and side == "r" and "quad " or "")
        local closing = (lines and ")" or "") .. (side == "r" and " &" or "") .. (x < #row and " ," or y < #rows and " ;" or "")
        code[#code + 1] = hold(opening) .. mend(plain, held) .. hold(closing)
      end
    end
    local gap = "column-gap: #" .. (lines and "0" or "0.9") .. "em, row-gap: #0.35em"
    local options = "delim: #none, " .. gap .. ", augment: #(hline: (" .. rules .. "), vline: (" .. bars .. "))"
    return "{" .. hold("mat(" .. options .. ", ") .. table.concat(code) .. hold(")") .. "}"
  end

  local function command(name)
    local is_first = tex:sub(1, position - #name - 2):match("^%s*$")
    local size, side = name:match("^([bB]igg?)([lrm]?)$")
    if SPACES[name] then
      return hold(SPACES[name])
    elseif STYLES[name] then
      local above, below = mend(argument(), held), mend(argument(), held)
      local close = STYLES[name] == "" and ")" or "))"
      local gap = tex:match("^%s*\\[dt]?frac", position) and "\\," or "" -- or the two bars join
      return "{" .. hold(STYLES[name] .. "frac(") .. above .. hold(",") .. below .. hold(close) .. "}" .. gap
    elseif name == "left" then
      return "{" .. hold("lr(" .. BRACKETS[argument()])
    elseif name == "right" then
      return hold(BRACKETS[argument()] .. " )") .. "}"
    elseif name == "middle" then
      return hold("mid(" .. BRACKETS[argument()] .. ")")
    elseif size then
      local bracket = "stretch(" .. BRACKETS[argument()] .. ", size: #" .. SIZES[size] .. "%)"
      return hold('scripts(class("' .. SIDES[side] .. '", ' .. bracket .. "))")
    elseif name:match("^[lr][vV]ert$") then
      return hold('class("' .. SIDES[name:sub(1, 1)] .. '", ' .. BRACKETS["\\" .. name] .. ")")
    elseif name == "|" then
      return hold('class("normal", ‖)')
    elseif name == "{" or name == "}" then
      return hold("\\" .. name)
    elseif name == "operatorname" then
      local limits = take("%*") ~= nil and display == true
      local words = argument():gsub("\\,", " ")
      if not words:match("^[%w -]+$") then
        return "\\operatorname{" .. words .. "}"
      end
      return hold('op("' .. words .. '", limits: #' .. tostring(limits) .. ")")
    elseif name == "begin" or name == "end" then
      local environment = argument()
      if name == "begin" and environment:match("^[vV]matrix$") then
        local bar = environment == "vmatrix" and "bar.v" or "‖"
        return "{" .. hold("lr(" .. bar) .. grid("matrix") .. hold(bar .. " )") .. "}"
      elseif name == "begin" and GRIDS[environment] then
        local rows, stop = cells_of(tex, position)
        local after = tex:sub(stop):gsub("\\tag%b{}", "")
        local is_lines = GRIDS[environment] == "rl" or environment == "gathered"
        for _, row in ipairs(rows) do
          is_lines = is_lines and #row <= 2 -- Typst leaves no gap before a third column
        end
        if not (is_lines and display and is_first and after:match("^[%s.,;]*$")) then
          return grid(environment)
        end
      end
      in_cases = name == "begin" and environment == "cases"
      return "\\" .. name .. "{" .. environment .. "}"
    elseif name == "quad" and tex:match("^%s*[+-]", position) then
      return hold('quad class("normal", zws)') -- so that the sign stays a binary one
    elseif name == "colon" then
      return hold('class("punctuation", :) #h(1em / 3)')
    elseif name == "dots" and (tex:match("^%s*[-+=<>]", position) or tex:match("^%s*\\cdot", position)) then
      return "\\cdots "
    elseif name == "dots" or name == "ldots" then
      return hold('class("normal", . thin . thin .)') .. (tex:match("^%s*[^%s)}]", position) and "\\," or "")
    elseif name == "color" or name == "textcolor" then
      argument()
      return " "
    elseif name == "nonumber" or name == "notag" then
      return " "
    elseif name == "tag" then
      return "\\qquad\\text{(" .. argument() .. ")}"
    elseif name:match("^text") or name == "mbox" then
      return "\\" .. name .. (take("%s*%b{}") or "")
    end
    return "\\" .. name
  end

  local pieces, open = {}, {}
  -- Keeps track of brackets and braces, and makes one piece of a short bracket's content.
  local function pair(piece, start)
    if OPENING[piece] or piece == "{" then
      table.insert(open, { brace = piece == "{", index = #pieces + 2, position = position })
    elseif piece == "}" then
      repeat local last = table.remove(open) until not last or last.brace
    elseif CLOSING[piece] and #open > 0 and not open[#open].brace then
      local last = table.remove(open)
      if stays_whole(tex:sub(last.position, start - 1), SHORT_BRACKET) then
        table.insert(pieces, last.index, hold("scripts("))
        table.insert(pieces, hold(")"))
      end
    end
  end

  while position <= #tex do
    local start = position
    local piece = take("{,}") or token()
    if in_line then
      pair(piece, start)
    end
    if piece == "{,}" then
      piece = hold('class("normal", \\,)')
    elseif piece == "&" and in_cases then
      piece = "&\\quad "
    elseif piece == "&" and tex:match("^%s*[+-]", position) and tex:match("=%s*{}%s*&") then
      piece = "&" .. hold('class("normal", zws)') -- the sign continues the line above
    elseif piece:match("^\\.") then
      piece = command(piece:sub(2))
    end
    pieces[#pieces + 1] = piece
  end
  return table.concat(pieces)
end

-- The Typst code of a formula, from what pandoc wrote for it.
local function finish(formula, code)
  local tex, held, display = formula.tex, formula.held, formula.display
  -- pandoc prints a formula that it cannot read as escaped text.
  assert(code:sub(1, 1) == "$")
  -- Typst keeps the spaces beside a bar or a word, where TeX sets none.
  code = code:gsub("([^$]) \\|", "%1\\|"):gsub("\\| ([^$])", "\\|%1")
  code = code:gsub('upright%("@(%d+)@"%)', function(number) return held[tonumber(number)] end)
  code = code:gsub('(\\[(%[{]) upright%("', '%1upright("'):gsub('"%) (\\[()%]},])', '")%1')
  code = code:gsub(' "%) ', ' ")'):gsub(' upright%(" (%S)', ' upright("%1')
  -- TeX sets a thin space between an operator and a bar.
  for _, operator in ipairs({ "log", "ln", "exp", "det", "max", "min", "sup", "inf" }) do
    for _, script in ipairs({ "", "_%w+", "_%b()" }) do
      code = code:gsub("(%f[%w]" .. operator .. script .. ")\\|(%s*[%w\\])", "%1 thin\\|%2")
      code = code:gsub("(%f[%w]" .. operator .. script .. ") lr%(bar", "%1 thin lr(bar")
    end
  end
  code = code:gsub("#box%(stroke: black,", "#box(stroke: 0.4pt, baseline: 3pt,")
  assert(not code:match("@%d+@"))
  code = code:gsub("%s+$", "")
  if not display and stays_whole(tex, SHORT_FORMULA) then
    return "$scripts(" .. code:sub(2, -2) .. ")$"
  end
  return code
end

local BETWEEN = "\u{e001}"
local formulas, codes = {}, {} -- each distinct formula of the page, and its Typst code by its key

local function key_of(span)
  local attributes = span.attributes
  local display = attributes.display
  local tex = display or attributes.inline
  return tex and (display and "$$" or "$") .. tex, tex, display ~= nil
end

local function collect(span)
  local key, tex, display = key_of(span)
  if key and not codes[key] then
    codes[key] = true
    table.insert(formulas, { key = key, tex = tex, display = display, held = {} })
  end
end

-- In one call of the writer, which takes longer to start than to convert a formula.
local function convert_all()
  local blocks, failed = {}, false
  for _, it in ipairs(formulas) do
    local ok, tex = pcall(mend, it.tex, it.held, it.display, not it.display)
    local math = pandoc.Math(it.display and "DisplayMath" or "InlineMath", ok and tex or "")
    table.insert(blocks, pandoc.Plain({ ok and math or "?", pandoc.RawInline("typst", BETWEEN) }))
  end
  local written = pandoc.write(pandoc.Pandoc(blocks), "typst", { wrap_text = "none" })
  local next_code = written:gmatch("%s*(.-)" .. BETWEEN)
  for _, it in ipairs(formulas) do
    local ok, code = pcall(finish, it, next_code())
    codes[it.key], failed = code, failed or not ok
    if not ok then
      io.stderr:write("pandoc cannot convert this formula for print: " .. it.tex .. "\n")
    end
  end
  if failed then
    os.exit(1)
  end
end

local function insert(span)
  local key = key_of(span)
  return key and pandoc.RawInline("typst", codes[key])
end

return { { Span = collect, Pandoc = convert_all }, { Span = insert } }
