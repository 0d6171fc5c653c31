"""Work an installation of commit 3e25c9a as its staff and readers would.

The forms and tables here are that release's, and do not follow today's code.
"""

import csv
from collections import defaultdict

import lxml.html

from tests.records import write_lines
from tests.released.checks import READER, STAFF
from tests.scholars.harvesting.servers import listed

REPOSITORY = "repository"


class Release:
    def __init__(self, installation, oai_server, visitors):
        self.installation, self.oai_server, self.visitors = installation, oai_server, visitors
        self.staff, self.reader = visitors[STAFF], visitors[READER]
        self.files = defaultdict(list)
        self.dspace_rows, self.oai_records = [], []

    def export(self, *records, source=REPOSITORY):
        """Put records into the next file that is imported from this source."""
        self.files[source] += records

    def take_in(self):
        """Import and harvest what has gathered."""
        folder = self.installation.folder
        files = [write_lines(folder / f"{name}.jsonl", own) for name, own in self.files.items()]
        if self.dspace_rows:
            files.append(write_table(folder / "dspace.csv", self.dspace_rows))
        if files:
            self.installation.lines("import_records", "--strict", *files)
        if self.oai_records:
            self.oai_server.will_answer(listed(*self.oai_records))
            self.installation.lines("harvest", self.oai_server.url, "--name", "Marsh Repository")
        self.files.clear()
        self.dspace_rows, self.oai_records = [], []

    def one(self, query):
        [(value,)] = self.installation.sql(query)
        return value

    def paper(self, record_id):
        return self.one(f"SELECT min(id) FROM scholars_paper WHERE local_id = '{record_id}'")

    def page(self, record_id):
        return f"/papers/{self.paper(record_id)}/"

    def route(self, record_id):
        return f"/api/v1/papers/{self.paper(record_id)}"

    def author(self, record_id):
        """The key of the record's first author."""
        place = f"paper_id = {self.paper(record_id)} AND position = 0 AND NOT advisor"
        return self.one(f"SELECT scholar_id FROM scholars_authorship WHERE {place}")

    def post(self, path, visitor=None, **fields):
        answer = (visitor or self.staff).submit(path, **fields)
        assert answer.is_redirect, (path, answer.status_code)

    def edit(self, record_id, **changes):
        path = f"/staff/papers/{self.paper(record_id)}/"
        forms = lxml.html.fromstring(self.staff.get(path).text).forms
        [shown] = [dict(form.form_values()) for form in forms if "title" in form.fields]
        self.post(path, **shown | changes)

    def decide(self, tray, key, pk, **fields):
        self.post(f"/staff/desk/{tray}/decide/", action=f"{key}:{pk}", **fields)

    def decide_pair(self, tray, key, first, second):
        ends = f"first_id = {self.paper(first)} AND second_id = {self.paper(second)}"
        self.decide(tray, key, self.one(f"SELECT id FROM scholars_pair WHERE {ends}"))

    def opt_out(self, person):
        self.post(f"/staff/people/{person}/opt-out/", out="")

    def run(self, code):
        self.installation.lines("shell", "-c", code)


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
