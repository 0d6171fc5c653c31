"""The site's settings, on a data folder that is thrown away."""

import atexit
import os
import tempfile

scratch = tempfile.TemporaryDirectory(prefix="collegia-tests-")
for name in [name for name in os.environ if name.startswith("COLLEGIA_")]:
    if name not in ("COLLEGIA_SHARED", "COLLEGIA_CHROMIUM", "COLLEGIA_TEST_POSTGRES"):
        del os.environ[name]
# Tests run side by side, and threads that wait for a core only spin.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
os.environ["COLLEGIA_DATA_DIR"] = scratch.name
os.environ["COLLEGIA_ORCID_CLIENT_ID"] = os.environ["COLLEGIA_ORCID_SECRET"] = "test"
TEST_POSTGRES = None
if os.environ.get("COLLEGIA_TEST_POSTGRES"):
    from tests.services import Postgres

    TEST_POSTGRES = Postgres()
    atexit.register(TEST_POSTGRES.remove)
    os.environ["COLLEGIA_DATABASE_URL"] = TEST_POSTGRES.url()

from collegia.settings import *  # noqa: E402, F403

for name in ("COLLEGIA_ORCID_CLIENT_ID", "COLLEGIA_ORCID_SECRET", "COLLEGIA_DATABASE_URL"):
    os.environ.pop(name, None)  # processes that tests start get the defaults
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
