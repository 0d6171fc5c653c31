"""What a source's address stands for. Every command loads this, so it needs no HTTP client."""

ROR_PREFIX = "https://ror.org/"


def place_of(address: str) -> str:
    """What two spellings of one address share.

    >>> place_of("http://repo.example.edu/oai/")
    'repo.example.edu/oai'
    """
    return address.partition("://")[2].rstrip("/")
