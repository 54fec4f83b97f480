import pytest

from icm_core.errors import IcmError
from icm_core.reading.fields.players import read_new_stacks
from icm_core.reading.fields.roster import Roster
from tests.core.builders import offered, restack, table


def test_after_a_bust_a_label_still_means_its_own_player():
    players = offered(table((5, 0, 3, 2), names=(), holders=())).table().players
    assert [Roster(players).pick(name) for name in ("P3", "4")] == [1, 2]
    with pytest.raises(IcmError, match="no such player"):
        Roster(players).pick("P2")


def test_new_stacks_put_a_player_out_and_bring_them_back():
    assert read_new_stacks(offered().whole_table(), "7k 3k 0") == table((7000, 3000, 0))
    without = restack(offered(), 7000, 3000, 0)
    assert read_new_stacks(without.whole_table(), "5k 3k 2k") == table((5000, 3000, 2000))
