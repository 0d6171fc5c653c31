"""A PostgreSQL and a Redis of the tests' own, on loopback, which they may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from tests.waiting import wait_for

# Debian keeps the server's programs off the path.
PATH = os.pathsep.join([os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])


def program(*names):
    if found := next(filter(None, (shutil.which(name, path=PATH) for name in names)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self.control = program("pg_ctl")
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="collegia-postgres-")
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.ask("initdb", "-o", "-U collegia -A trust -E UTF8 --locale C.UTF-8 --no-sync")
        self.start()

    def ask(self, *arguments):
        command = [self.control, "--silent", "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True)

    def start(self):
        options = f"-F -h 127.0.0.1 -p {self.port} -k {self.folder}"
        # Autovacuum cannot see a test's rows, and would tell the planner that there are none.
        options += " -c autovacuum=off -c jit=off"
        options += " -c statement_timeout=60s"  # a bad plan then fails its test, and hangs no run
        self.ask("start", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self.ask("stop", "--mode", "immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name="postgres"):
        return f"postgresql://collegia@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="/template1"):
        name, template = f"site_{uuid.uuid4().hex}", like.rpartition("/")[2]
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


class Redis:
    """It saves nothing, so a restart loses every message."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", folder]
        self.command = [program("redis-server", "valkey-server"), *options]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        wait_for(self.answers)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()
