"""What reading costs, counted and never timed. benchmarks/reading.py has the times."""

import pickle
import random
from contextlib import suppress

import pytest

from bot.storage.documents.request import RequestDocument
from icm_core.errors import IcmError, InputError
from icm_core.reading.fields.roster import Roster
from icm_core.reading.formats import with_file
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.reading.tables import read_request
from icm_core.reading.text.budget import OverBudgetError, small_budget
from icm_core.reading.writing import sheet_text
from icm_core.table import Player
from tests.reading.fuzzing import READERS, stretched


@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_sample_is_read_or_refused(name):
    reader, chance = READERS[name], random.Random(name)
    for _ in range(25):
        with suppress(IcmError):
            reader.read(stretched(reader, chance).text(chance.choice([1, 1, 20, 60])))


@pytest.mark.parametrize("name", READERS)
def test_ordinary_input_is_light(name):
    for sample in READERS[name].samples:
        with small_budget():
            assert READERS[name].read(sample) is not None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("/icm stacks", "5k x100000"),
        ("/icm stacks", "Ann 9k, " + "99 others with 5k each, " * 9),
        ("/icm payouts", "1st-100000th 5"),
        ("/icm payouts", "100000 seats of 5"),
        ("card counter", "Bob gets 400, " * 90),
        ("file list", "9k, 5k x99999"),
        ("file spreadsheet", "PK\x03\x04"),
    ],
    ids=lambda text: text[:20],
)
def test_heavy_input_is_given_up_on_whatever_its_length(name, text):
    with pytest.raises(OverBudgetError), small_budget():
        READERS[name].read(text)


def test_a_roster_passes_over_the_field_no_more_for_many_names_than_for_few():
    class Field(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    field = Field(Player(seat + 1, f"Z{seat}z Lee", 1000 + seat) for seat in range(100))
    roster = Roster(field)
    for seat in range(100):
        names = (f"z{seat}Z lee", f"z{seat}z", f"#{seat + 1}", f"<@{1000 + seat}>")
        assert {roster.pick(name) for name in names} == {seat}
        assert roster.pick("the leader") == 99
    assert field.passes <= 5  # One for each index, and two for the leader.
    with pytest.raises(InputError, match="#2 or #11 or #12 or #13"):
        roster.pick("z1")


@pytest.fixture(scope="module")
def big_file():
    rows = "".join(f'"Zoë ""{n}"" Lee",{n}.5k,€{n},{999 - n}\n' for n in range(1, 601))
    return with_file(Request(Options()), f"Name,Chips,Bounty,Prize\n{rows}".encode())


def test_a_big_file_is_passed_on_and_stored_without_being_unpacked(big_file, monkeypatch):
    sent = pickle.dumps(big_file)
    with monkeypatch.context() as patched:
        patched.setattr("icm_core.reading.packed.Amount", None)
        stored = RequestDocument.of(pickle.loads(sent)).model_dump_json()
        document = RequestDocument.model_validate_json(stored)
        loaded = pickle.loads(pickle.dumps(document.load()))

    assert read_request(loaded) == read_request(big_file)
    assert 'Zoë "600" Lee' in document.words()  # So that it can be erased.


def test_a_list_too_long_for_a_form_is_not_written_out(big_file):
    texts, whole = sheet_text(big_file.sheet, 100), sheet_text(big_file.sheet)
    assert texts.keys() == whole.keys()
    for name, text in texts.items():
        assert 100 < len(text) < 150
        assert whole[name].startswith(text)
