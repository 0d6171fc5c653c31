"""Run the web server, the worker and beat on one machine, and stop them together."""

import errno
import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management.base import CommandError

SECONDS_TO_STOP = 5
EVERY_ADDRESS = ("0.0.0.0", "::")
Processes = dict[str, subprocess.Popen[bytes]]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or try --port {port + 1}."
            raise CommandError(message) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def python_command(module: str, *arguments: str) -> list[str]:
    """A command that imports this very Collegia, whatever lies in the working directory."""
    if not settings.INSTALLED:
        os.environ["PYTHONPATH"] = str(settings.PACKAGE_DIR.parent)
    return [sys.executable, "-P", "-m", module, *arguments]


def run_collegia(*arguments: str) -> None:
    """In a process of its own, so that the memory it takes is given back before serving."""
    if status := subprocess.call(python_command("collegia", *arguments)):
        sys.exit(status)


def serve(listener: socket.socket, host: str, on_ready: Callable[[str], None]) -> None:
    names = [socket.gethostname(), socket.getfqdn()] if host in EVERY_ADDRESS else []
    names.append(f"[{host}]" if ":" in host else host)
    allowed = ",".join([*settings.NAMED_HOSTS, *names])
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)

    with suppress(KeyboardInterrupt), started(listener, allowed) as processes:
        while not answers(listener):
            check_running(processes)
        on_ready(f"http://{names[0]}:{listener.getsockname()[1]}/")
        while True:
            check_running(processes)
            time.sleep(0.5)


@contextmanager
def started(listener: socket.socket, allowed_hosts: str) -> Iterator[Processes]:
    web = f"--bind fd://{listener.fileno()} --workers 2 --threads 4 --preload --no-control-socket"
    celery = ("celery", "--app", "collegia.celery", "--quiet")
    commands = {
        "web server": ("gunicorn", *web.split(), "--log-level", "warning", "collegia.wsgi"),
        "worker": (*celery, "worker", "--without-gossip", "--without-mingle"),
        "scheduler": (*celery, "beat"),
    }
    processes: Processes = {}
    try:
        for name, command in commands.items():
            processes[name] = subprocess.Popen(
                python_command(*command),
                cwd=settings.DATA_DIR,
                env={
                    **os.environ,
                    "COLLEGIA_ALLOWED_HOSTS": allowed_hosts,
                    "COLLEGIA_DATA_DIR": str(settings.DATA_DIR),
                },
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
                pass_fds=[listener.fileno()] if name == "web server" else [],
                # Ctrl-C then reaches this process alone, which stops each whole group.
                start_new_session=True,
            )
        yield processes
    finally:
        stop(processes)


def answers(listener: socket.socket) -> bool:
    host, port = listener.getsockname()[:2]
    connection = http.client.HTTPConnection(
        {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, timeout=2
    )
    try:
        connection.request("GET", "/", headers={"Host": "localhost"})
        connection.getresponse().read()
    except OSError:
        return False
    finally:
        connection.close()
    return True


def check_running(processes: Processes) -> None:
    for name, process in processes.items():
        if process.poll() is not None:
            raise CommandError(f"The {name} ended with status {process.returncode}.")


def stop(processes: Processes) -> None:
    """Ask first, then insist. Imports and builds are safe to cut short."""
    deadline = time.monotonic() + SECONDS_TO_STOP
    try:
        for process in processes.values():
            process.terminate()
        for process in processes.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
    finally:
        for process in processes.values():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
