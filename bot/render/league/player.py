"""Players' names, and the reply that says who added or removed each of one player's."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set

from bot.render.reply import Block, Bold, Code, Moment, Part, Person, Reply, line, small
from icm_core.league.players import Change, Directory, account_of

_CHANGES_SHOWN = 10


def render(
    player: str, keys: Set[str], known: Directory, changes: Sequence[Change], *, hides: bool
) -> Reply:
    others = sorted(keys - {player})
    names = [known.label(key) for key in others if not account_of(key)]
    account = account_of(player)
    blocks: list[Block] = [
        line(Bold(known.label(player)), " ", Person(account) if account else "(a typed name)"),
        line(f"Screen names: {', '.join(names) or 'none'}"),
        *(line("Also plays as ", Person(who)) for who in map(account_of, others) if who),
        small("A deal seats you by your screen names. Give yours with ", Code("add:"), "."),
        *(small(Moment(c.at), ": ", *told(c, known)) for c in changes[:_CHANGES_SHOWN]),
    ]
    if len(changes) > _CHANGES_SHOWN:
        blocks.append(small(f"Earlier changes: {len(changes) - _CHANGES_SHOWN}."))
    if hides:
        blocks.append(small("Some changes were made in channels that you cannot read."))
    return Reply(blocks)


def distinct_names(by_key: Mapping[str, str]) -> list[str]:
    """Return the names, marking a typed one that a Discord user also goes by.

    >>> distinct_names({"id:1": "Ann", "name:ann": "ann", "name:bob": "Bob"})
    ['Ann', 'ann (typed)', 'Bob']
    """
    counts = Counter(name.casefold() for name in by_key.values())
    return [
        f"{name} (typed)" if counts[name.casefold()] > 1 and not account_of(key) else name
        for key, name in by_key.items()
    ]


def announcement(change: Change, known: Directory) -> Reply:
    effect = "as one player" if change.attaches else "apart"
    return Reply([line(*told(change, known)), small(f"The league now counts the two {effect}.")])


def told(change: Change, known: Directory) -> list[Part]:
    def whom(key: str) -> Part:
        return Person(account) if (account := account_of(key)) else Bold(known.label(key))

    if account_of(change.player) == change.by and not account_of(change.key):
        deed = " added" if change.attaches else " removed"
        return [Person(change.by), deed, " their screen name ", whom(change.key), "."]
    deed, link = (" merged ", " into ") if change.attaches else (" parted ", " from ")
    return [Person(change.by), deed, whom(change.key), link, whom(change.player), "."]
