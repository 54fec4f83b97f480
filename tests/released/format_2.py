"""What is in format-2.sql, and what its release showed. It has format 1's server and people."""

import json
from pathlib import Path

from tests.released import format_1

DUMP = (Path(__file__).parent / "format-2.sql").read_text("utf-8")
SHOWN = json.loads((Path(__file__).parent / "format-2-shown.json").read_text("utf-8"))
IDS = format_1.IDS | {"dee": 700000000000000006}

HOST_PAID = "HHHHHHHHH"  # Only its winner is recorded.
INFERRED = "FFFFFFFFF"  # Nobody said who pays, and its whole order made debts.
SAID = "DDDDDDDDD"  # A house rule said that the site pays. Its debt is marked sent.
PAID = "PPPPPPPPP"  # Its debt is paid.
VOID = "VVVVVVVVV"
PASSED_OVER, PREFERRED = "XXXXXXXXX", "YYYYYYYYY"  # One table's cards. The second was agreed.
OPEN, RIVAL = "AAAAAAAAA", "BBBBBBBBB"  # One table's cards. Both are open.
SECRET = "SSSSSSSSS"  # Open, and Ann has accepted.

# Two more nights were typed. Cy added the screen name RiverRat, and an admin gave Dee Shark.
