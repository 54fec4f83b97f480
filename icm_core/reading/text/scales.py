"""Settle a word that differs between languages: `mil` is a million, or else a thousand."""

from icm_core.reading import languages
from icm_core.reading.text import digits
from icm_core.reading.text.words import Kind, Words

_FAR_APART = 30  # Times. A reading that is so far from the other amounts is not meant.


def _names() -> set[str]:
    return set(languages.vocabulary("common").kinds["name"])


def likely_scales(words: Words, word: str, *, are_stacks: bool) -> set[int]:
    """Return the one scale that the word's neighbours point to, or else all that it can be."""
    meanings = {each: int(scale) for each, scale in languages.meanings("scales", word).items()}
    if len(scales := set(meanings.values())) == 1:
        return scales
    if "r$" in words.keys:
        return {meanings["pt"]}
    said = {token.key for token in words.tokens if token.kind is Kind.WORD and len(token.key) > 1}
    known = {language: len(said & languages.words_of(language) - _names()) for language in meanings}
    if (
        len(by_language := {meanings[each] for each in known if known[each] == max(known.values())})
        == 1
    ):
        return by_language

    count, others = 1.0, []
    for at, token in enumerate(words.tokens):
        for value in map(float, digits.values_of(token.text) if token.kind is Kind.NUMBER else ()):
            if words.key(at + 1) == word:
                count = max(count, value)
            elif (size := value * int(words.look_up("scales", at + 1)[1] or 1)) >= 100:
                others.append(size)
    if not others:  # Stacks that are all scaled alike give the same shares either way.
        return {min(scales) if count >= 10 else max(scales)} if are_stacks else scales
    least, most = min(others) / _FAR_APART, max(others) * _FAR_APART
    return {scale for scale in scales if least <= count * scale <= most} or scales
