"""Read points that are listed by place, as `10-7-5` and `1st 10, 2nd-4th 5, the rest 1` are."""

import re

_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_JOINED = re.compile(rf"{_NUMBER}([-/]){_NUMBER}(?:\1{_NUMBER})+")
_WORDS = {"winner": 1, "first": 1, "runner-up": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_PLACE = rf"\d{{1,3}}(?:st|nd|rd|th)|{'|'.join(_WORDS)}"
_ITEM = re.compile(
    rf"(?:(?P<first>{_PLACE})(?:(?P<onwards>\+)|(?: ?[-–] ?| to )(?P<last>{_PLACE}))?"
    r"|(?:the )?rest|everyone else|others)(?: place)?(?: ?[=:] ?| gets? | )"
    rf"(?P<points>{_NUMBER})(?: ?(?:pts?|points?))?(?:[,;]? |$)"
)


def read_place_points(text: str) -> tuple[tuple[float, ...], float] | None:
    """Return the points from first place down, and what every later place gets."""
    text = " ".join(text.casefold().split())
    if joined := _JOINED.fullmatch(text):
        points = list(map(float, text.split(joined[1])))
        return (tuple(points), 0) if points == sorted(points, reverse=True) else None
    points, at = [], 0
    while item := _ITEM.match(text, at):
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
