"""Run the web server, workers and beat, and stop them together."""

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
from typing import NamedTuple

from django.conf import settings
from django.core.management.base import CommandError

SECONDS_TO_STOP = 5
EVERY_ADDRESS = ("0.0.0.0", "::")
Processes = dict[subprocess.Popen[bytes], str]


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


def run_collegia(*arguments: str, **variables: str) -> None:
    """In a process of its own, so that the memory it takes is given back."""
    command = python_command("collegia", *arguments)
    if status := subprocess.call(command, env=os.environ | variables):
        sys.exit(status)


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]
    variables: dict[str, str]
    listener: socket.socket | None = None


CELERY = ("celery", "--app", "collegia.celery", "--quiet")
WORKER = Program(
    "worker",
    (*CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"),
    {"CELERY_SKIP_CHECKS": "1"},  # they would import every page
)
SCHEDULER = Program("scheduler", (*CELERY, "beat"), WORKER.variables)


def host_names(host: str) -> list[str]:
    names = [socket.gethostname(), socket.getfqdn()] if host in EVERY_ADDRESS else []
    return [*names, f"[{host}]" if ":" in host else host]


def web_server(listener: socket.socket, host: str, processes: int) -> Program:
    options = f"--bind fd://{listener.fileno()} --workers {processes} --threads 4 --preload"
    quiet = ("--no-control-socket", "--log-level", "warning")
    variables = {"COLLEGIA_ALLOWED_HOSTS": ",".join([*settings.NAMED_HOSTS, *host_names(host)])}
    # Or glibc hands each request's arrays back to the system, and takes them again for the next.
    variables |= dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(2**25))
    command = ("gunicorn", *options.split(), *quiet, "collegia.wsgi")
    return Program("web server", command, variables, listener)


def supervise(programs: list[Program], on_ready: Callable[[], None]) -> None:
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)
    with suppress(KeyboardInterrupt), started(programs) as processes:
        while not all(answers(program.listener) for program in programs if program.listener):
            check_running(processes)
        on_ready()
        while True:
            check_running(processes)
            time.sleep(0.5)


@contextmanager
def started(programs: list[Program]) -> Iterator[Processes]:
    processes: Processes = {}
    try:
        for name, command, variables, listener in programs:
            process = subprocess.Popen(
                python_command(*command),
                cwd=settings.DATA_DIR,
                env=os.environ | variables | {"COLLEGIA_DATA_DIR": str(settings.DATA_DIR)},
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
                pass_fds=[listener.fileno()] if listener else [],
                # Ctrl-C then reaches this process alone, which stops each whole group.
                start_new_session=True,
            )
            processes[process] = name
        yield processes
    finally:
        stop(processes)


def answers(listener: socket.socket) -> bool:
    host, port = listener.getsockname()[:2]
    connection = http.client.HTTPConnection(
        {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, timeout=2
    )
    try:
        connection.request("GET", "/static/icon.svg", headers={"Host": "localhost"})
        connection.getresponse().read()
    except OSError:
        return False
    finally:
        connection.close()
    return True


def check_running(processes: Processes) -> None:
    for process, name in processes.items():
        if process.poll() is not None:
            raise CommandError(f"The {name} ended with status {process.returncode}.")


def stop(processes: Processes) -> None:
    """Ask first, then insist. Imports and builds are safe to cut short."""
    deadline = time.monotonic() + SECONDS_TO_STOP
    try:
        for process in processes:
            process.terminate()
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
    finally:
        for process in processes:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
