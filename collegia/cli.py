"""The one program behind `./run`, `manage.py` and `collegia`."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from collegia.hosting.schema import NewerDatabase
from collegia.hosting.upgrading import migrate_if_needed

USAGE = """\
Usage: collegia COMMAND [OPTIONS]

  demo            serve a fictional sample university
  serve           import any files, build if needed, and serve the site
  import_records  read records from files
  undo_import     take back the latest import
  import_staff    replace the staff list
  harvest         fetch records over OAI-PMH or from OpenAlex
  openalex        turn on the world's literature, or fetch it now
  build           find topics, communities and the network
  recommend       print researchers' reading lists
  search          find papers, people and topics
  experts         find who knows the subject of an abstract
  compare         measure how alike two texts are
  check_text      find the records with which a text shares passages
  evaluate        replay the repository to measure the recommendations
  export          print papers or scholars as JSON Lines
  backup          save all that people gave the site, while it runs
  restore         fill an installation from a backup
  createsuperuser make another staff account
  changepassword  set an account's password

`collegia COMMAND --help` gives a command's options; `collegia help` lists Django's too."""
NEEDS_NO_DATABASE = {"demo", "help", "makemigrations", "migrate", "version", "--version"}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as JSON demands, whatever cron's locale is
    os.environ["DJANGO_SETTINGS_MODULE"] = "collegia.settings"
    try:
        if arguments[0] not in NEEDS_NO_DATABASE:
            django.setup()
            migrate_if_needed()
        execute_from_command_line(["collegia", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The next program has had enough, as `head` does. Keep Python from flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, DatabaseError, ImproperlyConfigured, NewerDatabase) as error:
        is_remote = isinstance(error, OperationalError) and os.environ.get("COLLEGIA_DATABASE_URL")
        hint = " Is PostgreSQL running, and COLLEGIA_DATABASE_URL right?" if is_remote else ""
        cause = str(error).partition("\n")[0]
        sys.exit(f"Collegia could not go on: {cause}.{hint}")
