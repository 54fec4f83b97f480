"""Read points that are listed by place, as `10-7-5` and `1st 10, 2nd-4th 5, the rest 1` are."""

import re

_NUMBER = r"(?!0\d)\d{1,6}(?:\.\d{1,6})?"
_LIST = re.compile(
    rf"({_NUMBER}( ?[-–/,;] ?| ){_NUMBER}(?:\2{_NUMBER})+)(?: ?(?:pts|points))?"
    r"(?: for (?:the )?top (?P<top>\w+))?(?:[,;.]? (?:and |then )?|$)"
)
_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WORDS = {"winner": 1, "first": 1, "runner-up": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_PLACE = rf"\d{{1,3}}(?:st|nd|rd|th)|{'|'.join(_WORDS)}"
_WHO = (
    rf"(?:(?P<first>{_PLACE})(?:(?P<onwards>\+| (?:and|or) (?:below|lower|worse))"
    rf"|(?: ?[-–] ?| to )(?P<last>{_PLACE}))?"
    r"|(?:the )?rest|every(?:one|body) else|(?:all )?others)(?: place)?"
)
_POINTS = rf"(?P<points>{_NUMBER})(?: ?(?:pts?|points?))?(?: each)?"
_NEXT = r"(?:(?:[,;.]| [/|])? (?:and )?|[,;](?=\d+[a-z]{2})|\.?$)"
_ITEM = re.compile(rf"{_WHO}(?: ?[=:] ?| gets? | [-–] | ){_POINTS}{_NEXT}")
_POINTS_FIRST = re.compile(rf"{_POINTS} (?:for|to) (?:the )?{_WHO}{_NEXT}")


def read_place_points(text: str) -> tuple[tuple[float, ...], float] | None:
    """Return the points from first place down, and what every later place gets."""
    text = " ".join(text.casefold().split()).replace("runner up", "runner-up")
    points, at = list[float](), 0
    if listed := _LIST.match(text):
        points, at = list(map(float, listed[1].split(listed[2]))), listed.end()
        sizes = (None, str(len(points)), *_COUNTS[len(points) : len(points) + 1])
        if points != sorted(points, reverse=True) or listed["top"] not in sizes:
            return None
    while item := _ITEM.match(text, at) or _POINTS_FIRST.match(text, at):
        at, score = item.end(), float(item["points"])
        if item["first"] and _place(item["first"]) != len(points) + 1:
            return None
        if item["onwards"] or not item["first"]:
            return (tuple(points), score) if points and at == len(text) else None
        if (last := _place(item["last"] or item["first"])) <= len(points):
            return None
        points += [score] * (last - len(points))
    return (tuple(points), 0) if points and at == len(text) else None


def _place(word: str) -> int:
    return _WORDS.get(word) or int(word[:-2])
