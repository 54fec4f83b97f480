"""Write a reply out: as Discord markdown within Discord's limits, or as plain text."""

import re
from dataclasses import dataclass
from datetime import UTC

from bot.render.grids import RIGHT_TO_LEFT, isolated, layout
from bot.render.reply import Block, Bold, Code, Grid, Line, MessageLink, Moment, Part, Person, Reply

MESSAGE_LIMIT = 2000
EMBED_LIMIT = 4096

_TERMINAL = 80
_PARAGRAPH = 70  # Letters, which take over two lines of a phone.
_CUT_NOTICE = "Cut to fit. The whole is attached."
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]")
_LINE_STARTER = re.compile(r"^(\d*)([#-]|(?<=\d)[.)](?= ))")
_LINK_OR_PING = re.compile(r"@|:(?=/)|(?<=discord)\.|<(?=[#:/]|[at]:)", re.IGNORECASE)
_EMOJI_CODE = re.compile(r":(?!\d\d:)(?=[\w+-]+:)")  # The minutes of 21:30:05 are no emoji.
_TIME_STYLES = {"relative": "R", "time": "T", "date": "f"}


@dataclass(frozen=True)
class Message:
    text: str
    files: dict[str, bytes]
    needs_embed: bool


def to_discord(reply: Reply) -> Message:
    if _length(text := "\n".join(map(_markdown, reply.blocks))) <= MESSAGE_LIMIT:
        return Message(text, reply.files, needs_embed=False)
    pieces = [_markdown(block, in_embed=True) for block in reply.blocks]
    if _length(text := "\n".join(pieces)) <= EMBED_LIMIT:
        return Message(text, reply.files, needs_embed=True)

    kept: list[str] = []
    # A card's last line holds its code.
    last = reply.blocks[-1]
    foot = [pieces[-1]] if isinstance(last, Line) and last.small and len(pieces[-1]) < 200 else []
    ending = "\n".join([_CUT_NOTICE, *foot])
    room = EMBED_LIMIT - _length(f"\n```\n{ending}")
    for row in text.split("\n"):
        if (room := room - _length(row) - 1) < 0:
            break
        kept.append(row)
    if kept.count("```") % 2:
        kept = kept[:-1] if kept[-1] == "```" else [*kept, "```"]
    whole = {"whole.txt": to_terminal(reply).encode()}
    return Message("\n".join([*kept, ending]), reply.files | whole, needs_embed=True)


def to_terminal(reply: Reply) -> str:
    return "\n".join(
        "\n".join(["", *layout(block, _TERMINAL), ""])
        if isinstance(block, Grid)
        else "".join(map(_plain, block.parts))
        for block in reply.blocks
    ).strip("\n")


def _markdown(block: Block, *, in_embed: bool = False) -> str:
    """Discord promises no small print in an embed, so there a gap sets a long note apart."""
    if isinstance(block, Grid):
        return "\n".join(["```", *map(_in_code, layout(block)), "```"])
    text = "".join(map(_marked_up, block.parts))
    if block.small and not in_embed:
        return f"-# {text}"
    gap = "\n" if block.small and len(text) > _PARAGRAPH else ""
    return gap + _LINE_STARTER.sub(r"\1\\\2", text)


def _marked_up(part: Part) -> str:
    match part:
        case str():
            return _escaped(part)
        case Bold(text):
            return f"**{_escaped(text)}**"
        case Code(text):
            return f"`{_in_code(' '.join(text.split()))}`"
        case Person(id) if id:
            return f"<@{id}>"
        case Moment(at, style):
            return f"<t:{int(at.timestamp())}:{_TIME_STYLES[style]}>"
    return _plain(part)


def _escaped(text: str) -> str:
    text = " ".join(text.splitlines())
    if not text.isascii():
        text = RIGHT_TO_LEFT.sub(lambda words: isolated(words[0]), text)
    for live in (_LINK_OR_PING, _EMOJI_CODE):
        text = live.sub(lambda found: f"{found[0]}\N{ZERO WIDTH SPACE}", text)
    return _MARKDOWN.sub(lambda found: f"\\{found[0]}", text)


def _in_code(text: str) -> str:
    """Inside code, a backtick is the only character that is not already just text."""
    return text.replace("`", "'")


def _plain(part: Part) -> str:
    match part:
        case Bold(text) | Code(text):
            return text
        case Person(id):
            return f"user {id}" if id else "an erased person"
        case MessageLink():
            return part.url
        case Moment(at):
            return f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    return " ".join(part.splitlines())


def _length(text: str) -> int:
    """Count as Discord's clients do, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
