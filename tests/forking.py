"""Run a command in a process of its own that has the large libraries loaded already.

Importing them takes longer than most commands do. Nothing of Collegia's is loaded beforehand.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

PRELOADED = """
    celery.app.base django.contrib.admin django.db.migrations django.db.models django.forms httpx
    igraph lxml.etree networkx nltk psycopg pydantic.main rich.progress scipy.optimize
    sklearn.cluster sklearn.linear_model sklearn.svm textblob
"""
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(PRELOADED.split())


def run_script(arguments, env, cwd, timeout):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder) / name for name in ("stdout", "stderr")]
        process = FORKS.Process(target=as_main, args=(arguments, env, cwd, outputs))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        texts = (path.read_text("utf-8") for path in outputs)
        return subprocess.CompletedProcess(arguments, process.exitcode, *texts)


def as_main(arguments, env, cwd, outputs):
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
