"""Hosted URLs and failures to connect, against a PostgreSQL of our own with real TLS."""

import os
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from bot.errors import SetupError, StartupError
from bot.storage.engine import upkeep
from bot.storage.engine.database import Database
from tests.certificates import self_signed
from tests.postgres import private_server

PASSWORD = "s3cret%40#/"


@pytest.fixture(scope="module")
def hosted():
    """A server that takes only TLS and a password. Its certificate is for 127.0.0.1."""
    with private_server() as server:
        folder = server.folder
        certificate, key = self_signed(folder / "server")
        (folder / "password").write_text("s3cret@#/")
        (folder / "access").write_text("hostssl all all 127.0.0.1/32 scram-sha-256")
        server.create("--auth=scram-sha-256", "--pwfile=password")
        server.start(
            f"--hba_file={folder}/access --ssl=on",
            f"--ssl_cert_file={certificate} --ssl_key_file={key}",
        )
        yield SimpleNamespace(
            url=f"postgres://icm:{PASSWORD}@127.0.0.1:{server.port}/postgres",
            files={"ours": certificate, "other": self_signed(folder / "other")[0]},
        )


async def answer(url, query):
    async with Database(url) as database, database.read() as connection:
        return tuple((await connection.execute(text(query))).one())


async def failure(url):
    async with Database(url) as database:
        with pytest.raises(StartupError) as raised:
            await upkeep.is_current(database)
    assert "s3cret" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "ssl=require",
        "sslmode=require&pgbouncer=true&connect_timeout=30&channel_binding=prefer",
        "sslmode=verify-full&sslrootcert={ours}",
        "sslmode=require&channel_binding=require&sslrootcert={ours}",
    ],
)
async def test_hosted_urls_connect_with_tls(hosted, query):
    url = f"{hosted.url}?{query.format(**hosted.files)}"
    assert await answer(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == (True,)


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
async def test_the_systems_roots_decide_whom_to_trust(hosted, query, monkeypatch):
    url = f"{hosted.url}?{query}"
    assert "certificate could not be verified" in await failure(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.files["ours"]))
    assert await answer(url, "SELECT 1") == (1,)


async def test_settings_reach_the_server(hosted):
    url = f"{hosted.url}?application_name=our+bot&options=-c%20search_path%3Dleague"
    query = "SELECT current_setting('application_name'), current_setting('search_path')"
    assert await answer(url, query) == ("our bot", "league")


async def test_no_named_statement_is_left_for_a_pooler_to_lose(hosted):
    assert await answer(hosted.url, "SELECT count(*) FROM pg_prepared_statements") == (0,)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslrootcert={other}", "certificate could not be verified"),
        ("sslmode=require&sslrootcert={other}", "certificate could not be verified"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "Check the certificate, key or socket"),
        ("host=localhost&sslmode=require&channel_binding=require&sslrootcert={ours}", "mismatch"),
        ("sslmode=disable", "add sslmode=require"),
        ("sslmode=require&password=wrong", "Check the user and password"),
        ("sslmode=require&database=nowhere", '"nowhere" does not exist'),
        ("sslmode=require&sslmodes=verify-full", 'parameter "sslmodes"'),
    ],
)
async def test_a_failure_names_its_cause(hosted, query, cause):
    assert cause in await failure(f"{hosted.url}?{query.format(**hosted.files)}")


async def test_a_server_that_never_answers_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://icm@127.0.0.1:{silent.getsockname()[1]}/icm?connect_timeout=1"
        assert "Nothing answered" in await failure(url)


@pytest.mark.parametrize(
    "query", ["channel_binding=requir", "connect_timeout=soon", "sslrootcert=system&sslcrl=a.crl"]
)
def test_a_setting_that_cannot_be_followed_is_refused(query):
    with pytest.raises(SetupError, match="in database_url"):
        Database(f"postgres://127.0.0.1/icm?{query}")


def test_the_host_is_told_that_channel_binding_is_replaced():
    assert "in its place" in Database("postgres://127.0.0.1/icm?channel_binding=require").caveat
    assert not Database("postgres://127.0.0.1/icm?sslmode=require").caveat


@pytest.mark.parametrize(
    ("name", "denied", "cause"),
    [
        ("bot.db", os.R_OK, "may not read"),
        ("bot.db", os.W_OK, "may not write to"),
        ("", os.W_OK, "may not write in"),
    ],
)
async def test_a_file_out_of_reach_is_named(sqlite_url, tmp_path, monkeypatch, name, denied, cause):
    (tmp_path / "bot.db").touch()
    # File modes would not stop root, who runs these tests in CI.
    monkeypatch.setattr(
        os, "access", lambda path, mode: not (path == tmp_path / name and mode & denied)
    )
    assert f"{cause} {tmp_path / name}." in await failure(sqlite_url)


async def test_a_connection_that_the_server_has_closed_is_replaced(postgres_url):
    async with Database(postgres_url) as database:
        async with database.read() as connection:
            first = await connection.scalar(text("SELECT pg_backend_pid()"))
        await answer(postgres_url, f"SELECT pg_terminate_backend({first}, 5000)")
        async with database.read() as connection:
            assert await connection.scalar(text("SELECT pg_backend_pid()")) != first


async def test_a_write_that_fails_after_a_read_is_undone(database_url):
    async with Database(database_url) as database:
        async with database.write() as connection:
            await connection.execute(text("CREATE TABLE votes (seat INTEGER)"))
        async with database.read() as connection:
            assert await connection.scalar(text("SELECT count(*) FROM votes")) == 0
        with suppress(KeyError):
            async with database.write() as connection:
                await connection.execute(text("INSERT INTO votes VALUES (1)"))
                raise KeyError
        async with database.read() as connection:
            assert await connection.scalar(text("SELECT count(*) FROM votes")) == 0
