"""The site's settings, on a data folder that is thrown away."""

import os
import tempfile

scratch = tempfile.TemporaryDirectory(prefix="collegia-tests-")
for name in [name for name in os.environ if name.startswith("COLLEGIA_")]:
    if name not in ("COLLEGIA_SHARED", "COLLEGIA_CHROMIUM"):
        del os.environ[name]
os.environ["COLLEGIA_DATA_DIR"] = scratch.name

from collegia.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
