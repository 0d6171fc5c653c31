"""The site's settings, on a data folder that is thrown away."""

import os
import tempfile

scratch = tempfile.TemporaryDirectory(prefix="collegia-tests-")
for name in [name for name in os.environ if name.startswith("COLLEGIA_")]:
    if name not in ("COLLEGIA_SHARED", "COLLEGIA_CHROMIUM"):
        del os.environ[name]
os.environ["COLLEGIA_DATA_DIR"] = scratch.name
os.environ["COLLEGIA_ORCID_CLIENT_ID"] = os.environ["COLLEGIA_ORCID_SECRET"] = "test"

from collegia.settings import *  # noqa: E402, F403

del os.environ["COLLEGIA_ORCID_CLIENT_ID"]  # processes that tests start get the defaults
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
