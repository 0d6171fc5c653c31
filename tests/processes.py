"""Collegia as a user runs it: real processes on a data folder of their own."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tests.records import ROOT

CHECKOUT = (sys.executable, str(ROOT / "manage.py"))


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


@dataclass
class Server:
    process: psutil.Popen
    url: str
    output: str

    @property
    def password(self):
        return re.search(r"once: +admin +(\S+)", self.output)[1]


class Installation:
    def __init__(self, folder, program=CHECKOUT):
        self.folder, self.program = folder, program
        self.data = folder / "installation"
        self.env = {**os.environ, "COLLEGIA_DATA_DIR": str(self.data)}

    def run(self, *arguments):
        command = [*self.program, *map(str, arguments)]
        options = {"env": self.env, "cwd": self.folder, "encoding": "utf-8", "timeout": 120}
        return subprocess.run(command, capture_output=True, **options)

    @contextmanager
    def serving(self, *arguments):
        log = self.folder / "serve.log"
        with log.open("w") as output:
            command = [*self.program, *map(str, arguments), "--port", "0"]
            process = psutil.Popen(command, env=self.env, cwd=self.folder, stderr=output)

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"running at (\S+)/", log.read_text())

        try:
            yield Server(process, wait_for(address)[1], log.read_text())
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGINT)
                process.wait(30)
