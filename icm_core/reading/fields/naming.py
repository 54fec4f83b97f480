"""Score how likely some words are to be a name. Leftover words never become one by default."""

import re
from collections.abc import Iterator

from icm_core.names import in_quotes, unaccented
from icm_core.reading import languages
from icm_core.reading.fields.entries import mentioned
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Filling
from icm_core.reading.text.words import Kind

_LONGEST = 6  # In tokens.
_LONGEST_MARKED = 20
_ONLY_A_GUESS = 9
_MISTYPED = "“{}” may hold a mistyped number."
_NO_PLAYER = "“{}” does not look like a player."
_THOUSANDS = re.compile(r",\d{3}\b")
_LIKE_AN_AMOUNT = re.compile(r"(?i)\d[\d,.]*[^\W\d]{1,3}\d*k?|.*\d\d[km]")


def name(words: Prose, at: int) -> Iterator[Filling]:
    """Several slots ask for the names at one token, so they are found once."""
    if at not in words.names_at:
        words.names_at[at] = tuple(_name(words, at))
    return iter(words.names_at[at])


def _name(words: Prose, at: int) -> Iterator[Filling]:
    yield from _before_a_colon(words, at)
    is_tagged = words.key(at) == "@" and words.is_glued(at + 1)
    token = words[at := at + is_tagged]
    known = [at + len(each) for each in words.players.get(token.key, ()) if words.says(at, each)]
    if token.kind is Kind.MENTION:
        yield Filling(at + 1, 0, token.text)
    elif token.kind is Kind.QUOTED:
        yield Filling(at + 1, 0, token.text[1:-1].replace('""', '"').replace("<@", "< @"))
    elif known:
        yield Filling(max(known), 0, words.typed(at, max(known)))
    elif is_tagged and token.kind is Kind.WORD and not words.is_unknown(at):
        yield Filling(at + 1, 0, token.text)
    elif token.key == "#" and words[at + 1].text.isdecimal():  # Replies call a nameless seat so.
        yield Filling(at + 2, 3, words.typed(at, at + 2))
    elif ends := words.ends("me", at):
        if max(words.ends("filler", at), default=at) <= ends[0]:  # Not so in `I mean`.
            yield Filling(ends[0], 0, "me")
    elif token.kind is Kind.WORD or re.fullmatch(r"0+[1-9]\d*", token.text):
        yield from _runs_of_words(words, at)


def as_typed(name: str) -> str:
    """Write a name so that every field reads it back."""
    return name if is_plain(name) or mentioned(name) else in_quotes(name)


def is_plain(name: str) -> bool:
    known = languages.vocabulary("common", "stacks", "pool", "payouts", "results").words
    return name.isalpha() and name.istitle() and unaccented(name) not in known


def _before_a_colon(words: Prose, start: int) -> Iterator[Filling]:
    """Words that open a row with a capital, and have a colon and an amount after them."""
    if words.is_break(start - 1) and words.is_capitalised(start) and words.is_unknown(start):
        for end in range(start + 1, start + _LONGEST_MARKED):
            if words.key(end) == ":" and end > start + 2 and words.figures_at(end + 1):
                yield Filling(end, _ONLY_A_GUESS - 1, words.typed(start, end))
            is_word = words[end].kind is Kind.WORD and not words.is_break(end)
            if not (is_word or (words[end].text.isdecimal() and words.key(end + 1) == ":")):
                return


def _runs_of_words(words: Prose, start: int) -> Iterator[Filling]:
    end, cost = _first_word(words, start)
    is_mistyped = bool(_LIKE_AN_AMOUNT.fullmatch(words[start].text))
    while end <= start + _LONGEST:
        cuts_digits = words[end - 1].text[-1].isdigit() and words.is_glued(end + 1)
        is_marked = words.key(end) in (":", "=")
        doubt = _MISTYPED * (is_mistyped and (cuts_digits or not is_marked))
        if (cuts_digits and words.end_of(_THOUSANDS, end)) or _follows_digits(words, start):
            doubt = _MISTYPED
        if cost >= _ONLY_A_GUESS and (end == start + 1 or not words.is_capitalised(start)):
            doubt = _NO_PLAYER
        if not _leads_on(words, start, end - 1):
            yield Filling(end, cost, words.typed(start, end), doubt)
        if not (step := _next_word(words, start, end)):
            return
        is_mistyped |= bool(step.cost) and any(map(str.isdigit, words.typed(start, step.end)))
        end, cost = step.end, cost + step.cost


def _follows_digits(words: Prose, at: int) -> bool:
    """Whether a word's first digits may belong to the number before it, as in `30,000,5Cy`."""
    has_comma = "," in words[at].text or (words.is_glued(at) and words.key(at - 1) == ",")
    return words[at].text[0].isdigit() and has_comma


def _first_word(words: Prose, at: int) -> tuple[int, int]:
    """Return where it ends, and its cost."""
    token, is_capitalised, is_epithet = (
        words[at],
        words.is_capitalised(at),
        words.is_a("epithet", at),
    )
    if token.key == "player" and (words[at + 1].text.isdecimal() or len(words.key(at + 1)) == 1):
        return at + 2, 0
    if words.is_unknown(at) or is_epithet or token.kind is Kind.NUMBER:
        is_odd = words.capitalises_names and not is_capitalised and token.text.isalpha()
        is_a_word = token.key in words.vocabulary.words and not (is_capitalised or is_epithet)
        is_a_word = is_a_word or words.colour_at(at) != ""
        return max(words.ends("name", at), default=at + 1), 5 * is_odd + 2 * is_a_word
    if words.look_up("positions", at)[1]:
        return at + 1, 0 if token.text.isupper() else _ONLY_A_GUESS
    if len(token.key) == 1 and token.text.isupper() and not words.is_glued(at + 1):
        return at + 1, 2
    is_short = len(token.key) < 5 and words.is_a("filler", at) and not words.is_a("weighty", at)
    if is_capitalised:
        has_surname = words.is_unknown(at + 1) and words.is_capitalised(at + 1)
        return at + 1, 3 if is_short or has_surname else _ONLY_A_GUESS
    return at + 1, 6 if is_short and not words.capitalises_names else _ONLY_A_GUESS + 3


def _leads_on(words: Prose, start: int, at: int) -> bool:
    """Whether this word of a name needs another after it, as `Big` and `van` do."""
    is_leading = words.is_a("epithet" if at == start else "particle", at)
    may_stand_alone = words.is_a("name", at) or not words.is_unknown(at + 1)
    return is_leading and not (words.is_capitalised(at) and may_stand_alone)


def _next_word(words: Prose, start: int, at: int) -> Filling | None:
    token, was_capital, is_capital = (
        words[at],
        words.is_capitalised(at - 1),
        words.is_capitalised(at),
    )
    if words.look_up("positions", at - 1)[1] and not words.is_a("name", at - 1):
        return None
    if token.text.isdecimal() and not words.has_a_suffix(at):
        is_marked = words.key(at + 1) in (":", "=") and not words.is_glued(at + 2)
        return Filling(at + 1, 0 if is_marked and words.figures_at(at + 2) else 4)
    if token.kind is Kind.QUOTED and words.is_unknown(at + 1):
        return Filling(at + 2, 1)
    if token.key == "(" and words.key(at + 2) == ")" and words.is_unknown(at + 1):
        return Filling(at + 3, 0 if words[at + 3].kind is Kind.NUMBER else 6)
    if token.kind is not Kind.WORD or token.key[0] == "'" or words[at - 1].kind is Kind.NUMBER:
        return None
    if _leads_on(words, start, at - 1):
        is_alike = is_capital or not words.capitalises_names
        return Filling(at + 1) if words.is_unknown(at) and is_alike else None
    is_initial = len(token.key) == 1 and token.text[0].isupper() and token.key != "i"
    if words.is_glued(at + 1) and words[at + 1].kind is Kind.NUMBER:  # As the T of T2.
        return None
    if is_initial or (words.is_a("particle", at) and was_capital and words.is_capitalised(at + 1)):
        return Filling(at + 1)
    if words.is_unknown(at):
        is_a_word = token.key in words.vocabulary.words and not is_capital
        return Filling(at + 1, (1 + is_capital if is_capital == was_capital else 5) + 4 * is_a_word)
    is_idle = not (words.is_a("weighty", at) or words.look_up("positions", at)[1])
    return Filling(at + 1, 4) if is_capital and was_capital and is_idle else None
