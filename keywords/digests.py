import hashlib
import json


def digest(value: object) -> str:
    """A short, stable name for anything that JSON can hold."""
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=12).hexdigest()
