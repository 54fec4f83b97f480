"""The form in which a request is pasted, edited or fixed."""

import re
from dataclasses import replace

from discord import ui

from bot.interactions import controls
from bot.options import OPTIONS, WRITTEN_IN, Command, options_of
from icm_core.errors import InputError, blame
from icm_core.notes import Level
from icm_core.reading.formats import with_paste
from icm_core.reading.request import UNKNOWN, Purpose, Request
from icm_core.reading.sheet import Sheet
from icm_core.reading.writing import payouts_text, request_text, sheet_text

_TITLES = {
    Command.ICM: "Price a table",
    Command.BUBBLE: "Bubble factors",
    Command.FAIR: "Is this offer fair?",
    Command.DEAL: "Offer a deal",
    Command.SHOVE: "Shove or fold",
}
_USUAL = {
    Command.BUBBLE: ("caller", "shover"),
    Command.FAIR: ("offer", "player"),
    Command.SHOVE: ("blind", "hand"),
}
_LABELS = {
    "stacks": "Stacks, spreadsheet cells or a hand history",
    "offer": "The offer, in amounts or in words",
}
_BOXES = 4  # A form has five parts, and the last holds the other options.
_LONGEST_HINT = 100
_MORE = "more"
_CHOICES = ("view", "knockout", "secret")  # These can be refused, so they wait to be read.
_WHICH_SPLIT = ("split", "premium", "edge", "offer")


def whole(command: Command, request: Request, to: str, fault: str = "") -> ui.Modal:
    """Build the full form. An option at fault gets its own box; one too long gets none."""
    usual = _USUAL.get(command, ("pool", "bounties"))
    texts = _editable(command, request)
    wanted = dict.fromkeys(("stacks", "payouts", fault, *usual))
    boxed = [name for name in wanted if name in texts and name not in _CHOICES][:_BOXES]
    takes_file = not request.has_stacks or fault == "file"
    if takes_file:
        boxed = boxed[: _BOXES - 1]
    lent = request.link.payouts
    hints = {"payouts": f"If empty: {payouts_text(lent, _LONGEST_HINT)}"} if lent else {}
    parts = [
        _box(name, texts[name], hints.get(name, ""), required=name == "stacks" and not takes_file)
        for name in boxed
    ]
    if takes_file:
        parts.insert(1, controls.upload("file", "Or a file that holds them"))

    others = {name: text for name, text in texts.items() if name not in boxed and text}
    lines = [_line(name, text) for name, text in others.items()]
    more = "\n".join([*lines, request.unread]).strip()
    if len(more) <= controls.MAX_BOX:
        parts.append(controls.box(_MORE, "Other options, one a line", more, hint="blind: 2000"))
    return controls.form(_TITLES[command], to, *parts)


def asking_for(option: str, command: Command, request: Request, to: str) -> ui.Modal:
    if option == "stacks":
        return whole(command, request, to)
    lacks_offer = command is Command.FAIR and not request.options.offer
    missing = dict.fromkeys([option, "offer"] if lacks_offer else [option])
    return controls.form(_TITLES[command], to, *(_box(name, "", required=True) for name in missing))


def submitted(command: Command, before: Request, fields: dict[str, str]) -> Request:
    """Return the request as the boxes left it. Nothing is read yet, so nothing typed is lost."""
    texts = (dict.fromkeys(_editable(command, before), "") if _MORE in fields else {}) | fields
    texts.pop("file", None)
    texts |= {flag: "" for flag, option in WRITTEN_IN.items() if option in texts}
    if all(line.rstrip().endswith(":") for line in texts.get("stacks", "-").splitlines()):
        texts["stacks"] = ""  # The names were left as they came, perhaps beside a file.
    unread = [_line(name, texts.pop(name)) for name in _CHOICES if texts.get(name)]
    unread += texts.pop(_MORE, "").splitlines()

    # What came from a file stays the file's until it is changed, so that a new one replaces it.
    sheet = before.sheet
    for name, text in sheet_text(sheet, controls.MAX_BOX).items():
        if _line(name, text) in unread:
            unread.remove(_line(name, text))
        elif texts.get(name) == text:
            texts[name] = ""
        elif name in texts:
            sheet = replace(sheet, **{name: getattr(Sheet(), name)})
    options = before.options.with_text(texts)
    request = replace(before, options=options, sheet=sheet, unread="\n".join(unread).strip())
    if (options.stacks, sheet.stacks) != (before.options.stacks, before.sheet.stacks):
        request = request.recounted()
        if before.link.purpose is Purpose.EXAMPLE:
            request = request.linked(purpose=Purpose.REAL)
    return replace(request, speaker=_speaker_of(options.offer, before))


def _speaker_of(offer: str, before: Request) -> int | None:
    """Return who `I` is in the offer. It is unknown once someone rewords another's offer."""
    if not before.options.offer:
        return None
    is_reworded = offer.split() != before.options.offer.split()
    return UNKNOWN if is_reworded and before.speaker not in (None, before.asker) else before.speaker


def unfolded(command: Command, request: Request, before: Request) -> Request:
    """Read the box of other options, and any new paste."""
    with blame(_MORE, request.unread):
        options = request.options.with_text(_read_more(command, request))
    request = replace(request, options=options, unread="")
    if any(getattr(options, name) != getattr(before.options, name) for name in _WHICH_SPLIT):
        request = replace(request, proposal=None)
    return request if request.sheet.stacks else _with_new_stacks(request)


def _with_new_stacks(request: Request) -> Request:
    """A new paste replaces all that came from the last. Any other edit keeps its warnings."""
    old = request.sheet
    pasted = with_paste(replace(request, sheet=Sheet()))
    if pasted.sheet.stacks or not request.has_stacks:  # Prizes do not change from hand to hand.
        prizes = pasted.sheet.payouts or old.payouts
        return replace(pasted, sheet=replace(pasted.sheet, payouts=prizes))
    warnings = tuple(note for note in old.notes if note.level is Level.WARNING)
    return with_paste(replace(request, sheet=replace(old, notes=warnings)))


def _line(name: str, text: str) -> str:
    return f"{name}: {'; '.join(text.splitlines())}"


def _editable(command: Command, request: Request) -> dict[str, str]:
    texts = request_text(request, controls.MAX_BOX)
    return {
        name: texts.get(name, "")
        for name in options_of(command)
        if name not in ("file", "private") and len(texts.get(name, "")) <= controls.MAX_BOX
    }


def _box(name: str, text: str, hint: str = "", *, required: bool) -> ui.Label[ui.View]:
    label = _LABELS.get(name, name.capitalize())
    hint = hint[:_LONGEST_HINT] or OPTIONS[name].example
    return controls.box(name, label, text, hint=hint, required=required)


def _read_more(command: Command, request: Request) -> dict[str, str]:
    known = _editable(command, request)
    options: dict[str, str] = {}
    for line in re.finditer(r"\S.*", request.unread):
        match = re.match(r"(?i)([a-z_-]+)\s*[:=]?(.*)", line[0])
        if not match or (name := match[1].lower()) not in known:
            raise InputError(f"Start each line with one of: {', '.join(known)}.", line.span())
        if name in options or name in request.options.given():
            raise InputError(f"{name} is given twice.", line.span())
        options[name] = match[2].strip()
    return options
