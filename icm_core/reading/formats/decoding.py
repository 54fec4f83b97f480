"""Turn an upload into text, or say what it is instead."""

import re

from icm_core.errors import InputError

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avif)|II\*\0|BM....\0{4}",
    re.DOTALL,
)
_OTHER_KINDS = {
    b"%PDF": "That is a PDF, which I cannot read. Copy its table, and paste that.",
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as plain .xlsx or CSV.",
    b"{\\rtf": "That is rich text. Copy the stacks from it, and paste them.",
}
# Left to choose among all encodings, the library misreads the £ and € of a short file.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(data: bytes) -> str:
    if _PICTURE.match(data):
        fault = "That is a picture, and I cannot read screenshots."
        raise InputError(f"{fault} Type the stacks instead, as in: Ann 50k, Bob 30k, Cy 20k.")
    for signature, refusal in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise InputError(refusal)

    from charset_normalizer import from_bytes  # Only an upload pays for loading it.

    # Screen names and card suits look like noise to it, so no amount of noise rules text out.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    # Bytes are not valid UTF-8 by chance, though its ranking may prefer â‚¬ to €.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError("That file is damaged, or is not text. Save it again as CSV or .xlsx.")
    return text
