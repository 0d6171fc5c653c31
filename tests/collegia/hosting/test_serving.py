import signal
import socket
import stat
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from tests.records import SAMPLE
from tests.waiting import wait_for

pytestmark = pytest.mark.any_database


def alive(processes):
    return [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


def test_serve_runs_three_programs_safely_and_ctrl_c_stops_them(installation):
    with installation.serving("serve", SAMPLE) as server:
        assert server.url.startswith("http://127.0.0.1:") and len(server.password) >= 16
        assert "240 papers" in urlopen(server.url).read().decode()
        with pytest.raises(HTTPError) as missing:
            urlopen(f"{server.url}/nowhere/")
        assert b"URLconf" not in missing.value.read()
        children = server.process.children(recursive=True)
        words = {word for child in children for word in child.cmdline()}
        assert {"gunicorn", "worker", "beat"} <= words
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
        assert wait_for(lambda: not alive(children), 5)

    key = installation.data / "secret_key"
    secret = key.read_text()
    assert len(secret) > 50 and stat.S_IMODE(key.stat().st_mode) == 0o600
    with installation.serving("serve") as server:
        assert "admin" not in server.output and "up to date" in server.output
    assert key.read_text() == secret


def test_when_one_program_dies_the_others_stop(installation):
    with installation.serving("serve") as server:
        children = server.process.children(recursive=True)
        next(child for child in children if "worker" in child.cmdline()).kill()
        assert server.process.wait(20) == 1
        assert wait_for(lambda: not alive(children), 5)


def test_a_port_in_use_gets_a_clear_message(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = installation.run("serve", "--port", port)
    assert done.returncode == 1 and f"Port {port} is in use" in done.stderr
    assert done.stderr.count("\n") == 1
