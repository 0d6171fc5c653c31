"""Check that an installed `collegia demo` works away from the checkout: check_wheel.py PROGRAM"""

import re
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from tests.processes import Installation

with tempfile.TemporaryDirectory() as folder:
    installation = Installation(Path(folder), [sys.argv[1]])
    del installation.env["PYTHONPATH"]
    with installation.serving("demo") as server:
        home, researcher = (
            urlopen(server.url + path).read().decode() for path in ("/", "/researchers/1/")
        )
        assert "240 papers" in home and 'class="reasons"' in researcher
        assets = set(re.findall(r'"(/static/[^"]+)"', home + researcher))
        assert len(assets) >= 4 and all(urlopen(server.url + path).read() for path in assets)
print("The installed demo works.")
