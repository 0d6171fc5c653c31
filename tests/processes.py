"""Collegia as a user runs it: real processes on a data folder of their own."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import psycopg

from tests.forking import run_script
from tests.records import ROOT
from tests.waiting import wait_for

MANAGE = str(ROOT / "manage.py")
CHECKOUT = (sys.executable, MANAGE)


@dataclass
class Server:
    process: psutil.Popen
    url: str | None
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    def child(self, word):
        return next(child for child in self.process.children() if word in child.cmdline())

    @property
    def password(self):
        return re.search(r"once: +admin +(\S+)", self.output)[1]


class Installation:
    def __init__(self, folder, program=CHECKOUT, **variables):
        self.folder, self.program = folder, program
        self.data = folder / "installation"
        self.env = {**os.environ, "COLLEGIA_DATA_DIR": str(self.data)}
        self.env |= {f"COLLEGIA_{name}": value for name, value in variables.items()}
        folder.mkdir(exist_ok=True)

    def copied_to(self, other, postgres=None):
        shutil.copytree(self.data, other.data)
        if postgres:
            original = self.env["COLLEGIA_DATABASE_URL"]
            other.env["COLLEGIA_DATABASE_URL"] = postgres.new_database(like=original)
        return other

    def run(self, *arguments):
        words = list(map(str, arguments))
        options = {"env": self.env, "cwd": self.folder, "timeout": 120}
        if self.program == CHECKOUT:
            return run_script([MANAGE, *words], **options)
        command = [*self.program, *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    def lines(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def sql(self, statement):
        if url := self.env.get("COLLEGIA_DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.data / "collegia.sqlite3", 60, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def count(self, rows):
        return self.sql(f"SELECT count(*) FROM {rows}")[0][0]

    def showing(self, records):
        """Imported, built and served, for a test that needs no worker."""
        self.lines("import_records", records)
        self.lines("build")
        return self.serving("serve", "--only", "web")

    @contextmanager
    def serving(self, *arguments):
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as output:
            log = Path(output.name)
            command = [*self.program, *map(str, arguments), "--port", "0"]
            process = psutil.Popen(command, env=self.env, cwd=self.folder, stderr=output)

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"Collegia is running(?: at (\S+)/)?", log.read_text())

        try:
            yield Server(process, wait_for(address)[1], log)
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGINT)
                process.wait(30)
