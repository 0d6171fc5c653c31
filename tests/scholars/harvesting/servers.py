"""A scripted HTTP server on loopback, and invented replies for it to give."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

DATE = "2024-03-05T10:11:12.345Z"
ROR = "0abcde123"


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


def envelope(inside, date=DATE):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>'
        '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<responseDate>{date}</responseDate>{inside}</OAI-PMH>"
    )


def record(id, title=None, more=""):
    return (
        f"<record><header><identifier>oai:t:{id}</identifier></header><metadata>"
        '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{id if title is None else title}</dc:title>"
        f"<dc:creator>Orlund, Pia</dc:creator>{more}</oai_dc:dc></metadata></record>"
    )


def entity(id, kind):
    """One of DSpace's entities, in its own format."""
    return (
        f"<record><header><identifier>oai:t:{id}</identifier></header><metadata><dim>"
        f'<field mdschema="dc" element="title">{id}</field>'
        f'<field mdschema="dspace" element="entity" qualifier="type">{kind}</field>'
        "</dim></metadata></record>"
    )


def deleted(id):
    return f'<record><header status="deleted"><identifier>oai:t:{id}</identifier></header></record>'


def listed(*records, token=None, date=DATE):
    """A page of records, each given whole or as just its id."""
    inside = "".join(one if one.startswith("<") else record(one) for one in records)
    ending = "" if token is None else f"<resumptionToken>{escape(token)}</resumptionToken>"
    return envelope(f"<ListRecords>{inside}{ending}</ListRecords>", date)


def got(one):
    return envelope(f"<GetRecord>{one}</GetRecord>")


def error(code, message="", date=DATE):
    return envelope(f'<error code="{code}">{escape(message)}</error>', date)


def works(*numbers, cursor=None):
    results = [
        {"id": f"https://openalex.org/W{n}", "title": f"Work {n}",
         "referenced_works": ["https://openalex.org/W99"]}
        for n in numbers
    ]  # fmt: skip
    return json.dumps({"meta": {"count": 3, "next_cursor": cursor}, "results": results})


class Server(ThreadingHTTPServer):
    """Answers Identify, ListMetadataFormats and GetRecord by itself, and all else from its script.

    The script's last answer repeats. A function in it is called with the request's handler.
    GetRecord gets the answer that `unlisted` has for the id, or else that there is no such record.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.base = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.base}/oai"
        self.granularity, self.prefixes = "YYYY-MM-DDThh:mm:ssZ", ["oai_dc"]
        self.unlisted, self.asked_about = {}, []
        self.will_answer(listed("A"))

    def will_answer(self, *script):
        self.script, self.queries, self.headers = list(script), [], []

    @property
    def asked(self):
        return [dict(parse_qsl(query)) for query in self.queries]

    def answer_to(self, handler):
        query = urlsplit(handler.path).query
        if query == "verb=Identify":
            return envelope(f"<Identify><granularity>{self.granularity}</granularity></Identify>")
        if query == "verb=ListMetadataFormats":
            formats = "".join(
                f"<metadataFormat><metadataPrefix>{prefix}</metadataPrefix></metadataFormat>"
                for prefix in self.prefixes
            )
            return envelope(f"<ListMetadataFormats>{formats}</ListMetadataFormats>")
        if query.startswith("verb=GetRecord"):
            name = dict(parse_qsl(query))["identifier"].removeprefix("oai:t:")
            self.asked_about.append(name)
            return self.unlisted.get(name, error("idDoesNotExist"))
        self.queries.append(query)
        self.headers.append(handler.headers)
        answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return answer(handler) if callable(answer) else answer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.close_connection = True
        with suppress(ConnectionError):
            if (answer := self.server.answer_to(self)) is not None:
                self.send(answer if isinstance(answer, Answer) else Answer(answer))
                self.close_connection = False

    def send(self, answer):
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        self.send_response(answer.status)
        for name, value in ({"Content-Length": len(body)} | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        """Stay quiet."""
