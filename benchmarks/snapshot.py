"""Did a change alter any result? python -m benchmarks.snapshot FILE > before.txt

Builds the file's records, and prints feeds, topics, search results and exports. Run it before and
after a change that should alter nothing, and compare the two outputs.
"""

import io
import json
import os
import sys
from pathlib import Path

from benchmarks.harness import installation, open_installation, read_records, scratch_file

READERS = 12
KEPT_BACK = 20  # records for a second build, which must carry on from the first


def show(title: str, text: str) -> None:
    print(f"## {title}\n{text}")


def command(*arguments: str) -> None:
    from django.core.management import call_command

    output = io.StringIO()
    call_command(*arguments, stdout=output, stderr=io.StringIO())
    show(" ".join(arguments)[:200], output.getvalue())


def load(records: list[dict]) -> None:
    from django.core.management import call_command

    with scratch_file(records) as path:
        call_command("import_records", str(path), stderr=io.StringIO())
    call_command("build", stderr=io.StringIO())


def route(path: str, token: str = "", verdict: str = "") -> dict | list:
    from django.test import Client

    client = Client(headers={"Host": "localhost", "Authorization": token and f"Bearer {token}"})
    address = f"/api/v1{path}"
    if verdict:
        answer = client.put(address, {"verdict": verdict}, "application/json")
    else:
        answer = client.get(address)
    if answer.status_code != 200:
        raise SystemExit(f"{address} answered {answer.status_code}")
    if not verdict:
        show(path, json.dumps(answer.json(), indent=1, ensure_ascii=False))
    return answer.json()


def commands(records: list[dict]) -> None:
    for what in ("papers", "scholars", "network"):
        command("export", what)
    for options in ([], ["--community"], ["--method", "classic"]):
        command("recommend", "--json", *options)
    for record in records[:: len(records) // 15]:
        command("search", " ".join(record["title"].split()[:3]), "--json")
        command("experts", record.get("abstract") or record["title"], "--json")
        command("compare", record["id"], records[1]["id"], "--json")


def topics_and_papers() -> None:
    route("/fields")
    for topic in route("/topics?limit=100")["items"]:
        for part in ("", "/papers", "/people"):
            route(f"/topics/{topic['id']}{part}")
    for paper in route("/papers?limit=30")["items"]:
        route(f"/papers/{paper['id']}/related")


def sign_up() -> list[str]:
    """Tokens of accounts that have the busiest researchers' profiles."""
    from django.contrib.auth.models import User

    from collegia.accounts.claims import give_profile
    from collegia.models import ApiToken
    from scholars.models import Scholar

    tokens = []
    for scholar in Scholar.objects.researchers().order_by("-paper_count", "pk")[:READERS]:
        user = User.objects.create_user(f"reader-{scholar.pk}")
        give_profile(user, scholar)
        tokens.append(ApiToken.objects.issue(user, "snapshot"))
    return tokens


def feeds(tokens: list[str]) -> None:
    for token in tokens:
        first, second, *_ = route("/me/feed", token)
        route(f"/me/feedback/{first['paper']['id']}", token, "saved")
        route(f"/me/feedback/{second['paper']['id']}", token, "hidden")
        for tab in ("for-you", "new", "communities"):
            route(f"/me/feed?tab={tab}", token)


if __name__ == "__main__":
    os.environ["COLLEGIA_API_RATE"] = "1000000"
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # sums in one order
    corpus = read_records(Path(sys.argv[1]))
    with installation():
        open_installation()
        from collegia.hosting.upgrading import migrate_if_needed

        migrate_if_needed()
        load(corpus[:-KEPT_BACK])
        readers = sign_up()
        feeds(readers)
        load(corpus[-KEPT_BACK:])
        feeds(readers)
        commands(corpus)
        topics_and_papers()
