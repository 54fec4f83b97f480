"""A PostgreSQL server for one test or module alone, which it may configure, stop and start."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=Path("initdb"))


class Server:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]

    def create(self, *options):
        """Whatever files the server is to read must be in its folder by now."""
        for file in (self.folder, *self.folder.iterdir()) if self.user else ():
            shutil.chown(file, self.user)
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--no-locale", "-U", "icm", *options)

    def start(self, *settings):
        options = " ".join([f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F", *settings])
        self._run("pg_ctl", "-l", "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "--mode=immediate", "stop")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def private_server():
    if not (initdb := shutil.which(INITDB)):
        pytest.skip("PostgreSQL's server is not installed")
    with TemporaryDirectory() as folder:
        server = Server(Path(initdb).parent, Path(folder))
        try:
            yield server
        finally:
            with suppress(subprocess.CalledProcessError):  # A failed test may have left it down.
                server.stop()
