"""Read a scheme of points: a preset, tables or a formula, and then any extras."""

import ast
import re
from dataclasses import replace
from itertools import pairwise

from icm_core.errors import WHOLE_TEXT, InputError, Span
from icm_core.league.points import FUNCTIONS, NAMES, OPERATORS, PRESETS, PlaceTable, Scheme
from icm_core.reading.fields.place_points import read_place_points

LONGEST_SCHEME = 1000
EXAMPLE = "11 7 5 4 3, +1 for playing, +1 per knockout"

_HOW = "List the points from first place down, or write a formula such as entries - place + 1."
_LONGEST_FORMULA = 200
_NUMBER = r"\d{1,9}(?:\.\d{1,9})?"
_EXTRA_FOR = {
    r"playing|night|game|(?:show|turn)ing up|attend(?:ing|ance)|participation": "1",
    r"entry|entrant|player|runner": "entries",
    r"knock[- ]?outs?|kos?|bounty|elimination": "knockouts",
    r"(?:player|person) (?:you )?(?:beat(?:en)?|outlast(?:ed)?)": "(entries - place)",
    r"(?:the |a )?win(?:ning|ner)?": "(place == 1)",
    r"cashing|a cash": "(won > 0)",
    r"(?:[$€£]|dollar|euro|pound) won": "won",
    r"[$€£]?([1-9]\d{0,5}) won": r"won / \1",
}
_SO_MANY_FOR = (
    rf"({_NUMBER}|half a)(?: ?(?:bonus|extra|points?|pts?))* "
    r"(?:for each|for every|for|per|an?|each) "
)
_EXTRA = re.compile(rf"(?i)\s*{_SO_MANY_FOR}(.*?)[\s.]*")
_KNOWN_EXTRA = rf"\s*{_SO_MANY_FOR}(?:{'|'.join(_EXTRA_FOR)})\b"
_EXTRA_STARTS = re.compile(
    rf"(?i)[,;]\s*\+|(?:\+|(?:[,;.] ?)?\bplus\b)(?=\s*{_SO_MANY_FOR})"
    rf"|(?:^|[,;.]\s(?:and )?|\sand\s)(?={_KNOWN_EXTRA})"
)
_DECIMAL_COMMA = re.compile(r"((?:^|; ?)\d+),(?=\d\d?(?:;|$))")
_MEANING = re.compile(r"(?i)(?:[,;] ?| )(?:where |and )?([a-z]) ?(?:=|is) ?([a-z][a-z -]*?)\s*$")
_STARTS_A_TABLE = re.compile(r"\s*(?:\d+(?:\+| ?[-–] ?\d+)? ?:|[\d.]+(?:[\s,]+\d|[\s,]*$))")
_IN_A_TABLE = re.compile(
    r"(?P<fewest>\d{1,6})(?:(?P<plus>\+)| ?[-–] ?(?P<most>\d{1,6}))? ?:"
    rf"|(?P<points>(?!0\d){_NUMBER})(?![^\s,;])|[^\s,;]+"
)
_SPELLINGS = {"^": "**", "×": "*", "÷": "/", "−": "-", "²": "**2", "√": "sqrt", "buy-in": "buyin"}
_SPELLINGS |= {
    "x": "*",
    "times": "*",
    "plus": "+",
    "minus": "-",
    "number of": " ",
    "finishing": " ",
}
_SPELLINGS |= dict.fromkeys(("n", "players", "entrants", "runners", "field size"), "entries")
_SPELLINGS |= dict.fromkeys(("finish", "position", "pos", "rank"), "place")
_SPELLINGS |= dict.fromkeys(("winnings", "prize"), "won")
_SPELLINGS |= dict.fromkeys(("ko", "kos", "knockout"), "knockouts")
_PIECE = re.compile(r"(?is)buy-in|field size|number of|finishing|[a-z]+|.")
_LEAD_IN = re.compile(r"(?i)\s*(?:points\s*)?=|")
_ARGUMENTS = {"min": range(2, 100), "max": range(2, 100), "round": range(1, 3)}
_SHEETS_IF = "iif"  # A spreadsheet's IF(test, then, otherwise), under a name that Python can parse.


def read_scheme(text: str) -> Scheme:
    try:
        return _scheme(text)
    except InputError as error:
        error.example = error.example or EXAMPLE
        raise


def _scheme(text: str) -> Scheme:
    if len(text) > LONGEST_SCHEME:
        raise InputError(f"Points can be up to {LONGEST_SCHEME:,} characters long.")
    cuts = [0, *(at for cut in _EXTRA_STARTS.finditer(text) for at in cut.span()), len(text)]
    head, *extras = zip(cuts[::2], cuts[1::2], strict=True)
    first, shown = text[: head[1]], " ".join(text.split())
    if re.search(r"\d; ?\d", first) and ":" not in first:  # As in `10; 7,5; 5`.
        first = _DECIMAL_COMMA.sub(r"\1.", first)
    if preset := PRESETS.get(" ".join(re.split(r"[\s_-]+", first.strip().casefold()))):
        if not extras:
            return preset
        scheme = Scheme(shown, preset.formula, preset.tables)
    elif listed := read_place_points(first):
        points, rest = listed
        scheme = Scheme(shown, f"{rest} * (place > {len(points)})", (PlaceTable(points),))
    elif _STARTS_A_TABLE.match(first):
        scheme = Scheme(shown, tables=_tables(first))
    else:
        scheme = Scheme(shown, _formula(text, head) if first.strip() or not extras else "0")
        if first.strip() and not scheme.names:  # Such as `10-7`.
            raise InputError("That is one sum for everybody. Put spaces between places.", head)
    parts = [scheme.formula, *(_extra(text, span) for span in extras)]
    if sum(map(len, parts)) > 2 * _LONGEST_FORMULA:
        raise InputError("Those are too many extras.", (head[1], len(text)))
    return replace(scheme, formula=" + ".join(f"({part})" for part in parts))


def _tables(text: str) -> tuple[PlaceTable, ...]:
    """Read `11 7 5`, or `2-5: 7 5; 6+: 11 7 5`."""
    if (glued := re.search(r"\d+,\d+", text)) and re.search(r"\d,? +\d", text):
        raise InputError("Is that one number or two? Write 1000 or 7.5, or 7, 5.", glued.span())
    found: list[tuple[PlaceTable, Span]] = []
    for token in _IN_A_TABLE.finditer(text):
        if token["fewest"]:
            most = None if token["plus"] else int(token["most"] or token["fewest"])
            found.append((PlaceTable((), int(token["fewest"]), most), token.span()))
        elif token["points"]:
            table, span = found.pop() if found else (PlaceTable(()), WHOLE_TEXT)
            found.append((replace(table, points=(*table.points, float(token["points"]))), span))
        else:
            raise InputError("That is not a number, or an extra that starts with +.", token.span())
    found.sort(key=lambda each: each[0].fewest)
    for table, span in found:
        if not (table.points and table.fewest and table.is_for(table.fewest)):
            message = "Give a field size, and then its points."
            raise InputError(message, span, example="2-5: 7 5; 6+: 11 7 5")
    for (smaller, _), (larger, span) in pairwise(found):
        if smaller.is_for(larger.fewest):
            raise InputError(f"Two tables are for {larger.fewest} entries.", span)
    return tuple(table for table, _ in found)


def _extra(text: str, span: Span) -> str:
    if not (extra := _EXTRA.fullmatch(text, *span)):
        return _formula(text, span)
    for words, formula in _EXTRA_FOR.items():
        if found := re.fullmatch(words, extra[2].casefold()):
            return f"{float(extra[1]) if extra[1][0].isdigit() else 0.5} * {found.expand(formula)}"
    message = (
        "An extra is for playing, winning or cashing, or per knockout, entry or player beaten."
    )
    raise InputError(message, extra.span(2))


def _formula(text: str, span: Span) -> str:
    """Return a formula in Python's spelling. Unknown words and signs are refused."""
    source, origins = "", list[int]()
    spellings = dict(_SPELLINGS)
    names = {spellings.get(word, word) for word in re.findall("[a-z]+", text[slice(*span)].lower())}
    if "entries" in names and "place" not in names and not {"p", "r"} <= names:
        spellings |= {"p": "place", "r": "place"}  # Otherwise they may be players and rebuys.
    while meaning := _MEANING.search(text, *span):  # As in `n / k, where k = finish`.
        word = meaning[2].lower().removeprefix("the ").removeprefix("number of ")
        spellings[meaning[1].lower()] = _SPELLINGS.get(word, word)
        span = span[0], len(text[: meaning.start()].rstrip(", "))
    lead_in = _LEAD_IN.match(text, *span)
    for piece in _PIECE.finditer(text, lead_in.end() if lead_in else span[0], span[1]):
        spelt = " " if piece[0].isspace() else spellings.get(piece[0].lower(), piece[0].lower())
        if spelt == "(" and re.search(r"(?:\b\d+|\)) *$", source):
            spelt = "*("
        if spelt == "if" and not re.search(r"[\w)] *$", source):
            spelt = _SHEETS_IF
        if not re.fullmatch(r"[a-z0-9 .,()+*/<>=!-]+", spelt):
            raise InputError("A formula cannot have that.", piece.span())
        if source or spelt != " ":
            source += spelt
            origins += [piece.start()] * len(spelt)
    if not source or len(source) > _LONGEST_FORMULA:
        raise InputError(f"A formula has from 1 to {_LONGEST_FORMULA} characters.", span)

    def typed(start: int, end: int) -> Span:
        return origins[start], next((at for at in origins[end:] if at > origins[start]), span[1])

    if glued := re.search(r"\b\d[\d.]*[a-z]\w*", source):
        raise InputError("Put * between a number and a name.", typed(*glued.span()))
    try:
        tree = ast.parse(source, mode="eval")
    except SyntaxError as error:
        at = min(error.offset or len(source), len(source.rstrip())) - 1
        message = f"The formula breaks here. Is a sign, a number or a bracket missing? {_HOW}"
        raise InputError(message, typed(at, at + 1)) from None
    tree = _Conditions().visit(tree)
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.keyword) and (fault := _fault(node, node in called)):
            raise InputError(fault, typed(node.col_offset, node.end_col_offset or len(source)))
    return ast.unparse(tree) if _SHEETS_IF in source else source


class _Conditions(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        match self.generic_visit(node):
            case ast.Call(ast.Name(name), [test, then, otherwise], []) if name == _SHEETS_IF:
                return ast.copy_location(ast.IfExp(test, then, otherwise), node)
        return node


def _fault(node: ast.AST, is_called: bool) -> str:
    match node:
        case ast.Name(name) if name in (FUNCTIONS if is_called else NAMES):
            return ""
        case ast.Name() if is_called:
            return f"The functions are {', '.join(FUNCTIONS)}."
        case ast.Name():
            return f"Choose one of: {', '.join(PRESETS)}. Or use the names {', '.join(NAMES)}."
        case ast.Call(ast.Name(name), arguments):
            fits = name not in FUNCTIONS or len(arguments) in _ARGUMENTS.get(name, [1])
            return "" if fits else f"That is the wrong count of numbers for {name}."
        case ast.BinOp(op=sign) | ast.UnaryOp(op=sign) if type(sign) in OPERATORS:
            return ""
        case ast.Compare(ops=signs) if all(type(sign) in OPERATORS for sign in signs):
            return ""
        case ast.Constant(int() | float()) | ast.IfExp() | ast.BoolOp():
            return ""
    return "A formula cannot have that."
