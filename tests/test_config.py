import re
from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.errors import SetupError

EXAMPLE = (Path(__file__).parents[1] / "config.example.toml").read_text("utf-8")


def loaded(text):
    Path("config.toml").write_bytes(text.encode())
    return load_config(None)


def test_the_example_documents_every_key_at_its_default():
    assert re.findall(r"(?m)^(?:# )?(\w+) = ", EXAMPLE) == list(Config.model_fields)
    assert loaded(EXAMPLE) == Config()


@pytest.mark.parametrize(
    "text", ['token = "abc"', '\ufefftoken = "abc"\r\n\r\n', "TOKEN = ' abc '", 'token = "Bot abc"']
)
def test_a_file_however_it_was_saved(text):
    assert loaded(text).required_token() == "abc"


def test_the_environment_wins(monkeypatch):
    monkeypatch.setenv("ICM_BOT_TOKEN", "from-env")
    monkeypatch.setenv("ICM_BOT_SHARD_IDS", "0, 2")
    config = loaded('token = "from-file"\nshard_count = 4')
    assert (config.required_token(), config.shard_ids) == ("from-env", [0, 2])
    assert [config.holds(shard << 22) for shard in range(5)] == [True, False, True, False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('tokn = "s3cret"', "tokn is not a setting"),
        ("token = s3cret", "not valid TOML"),
        ("token = “s3cret”", "straight quotes"),
        ('purge_after_days = "s3cret"', "purge_after_days: Input should be a valid integer"),
        ("erase_removed_after_days = false", "erase_removed_after_days: it takes a number"),
        ("purge_after_days = true", "not true or false"),
        ("purge_after_days = 0", "greater than or equal to 1"),
        ("shard_count = 2\nshard_ids = [2]", "shard_ids must be"),
        ('privacy_url = "example.org"', "privacy_url: it takes a whole web address"),
    ],
)
def test_a_bad_file_gives_one_line_with_no_secret(text, cause):
    with pytest.raises(SetupError, match=cause) as caught:
        loaded(text)
    assert not re.search("s3cret|\n", str(caught.value))


def test_a_named_file_must_exist():
    with pytest.raises(SetupError, match=r"Cannot read missing\.toml"):
        load_config(Path("missing.toml"))


def test_a_misspelt_variable_is_pointed_out(monkeypatch, caplog):
    for name in ("DATABSE_URL", "TOKEN", "SERVICE_HOST"):
        monkeypatch.setenv(f"ICM_BOT_{name}", "s3cret")
    load_config(None)
    assert caplog.messages == [
        "ICM_BOT_DATABSE_URL is not a setting. Did you mean ICM_BOT_DATABASE_URL?"
    ]
