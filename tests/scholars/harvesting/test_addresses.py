import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars.protocols.addresses import read_address
from scholars.protocols.errors import HarvestError


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (" <HTTP://Repo.test/oai?verb=Identify#top>\n", "http://repo.test/oai"),
        ("repo.test:8443/oai?", "https://repo.test:8443/oai"),
        ("repo.test/i.php?page=oai&verb=ListSets", "https://repo.test/i.php?page=oai"),
        ("repo.test/my oai", "https://repo.test/my%20oai"),
        ("http://[::1]:81/oai", "http://[::1]:81/oai"),
        ("ror.org/0ABCDE123/", "https://ror.org/0abcde123"),
    ],
)
def test_pasted_addresses_are_tidied(pasted, address):
    assert read_address(pasted).address == address


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("ftp://repo.test/", "Only http and https"),
        ("javascript:alert(1)", "Only http and https"),
        ("our repository", "not a web address"),
        ("", "not a web address"),
        ("http://repo.test:99999/", "not a web address"),
        ("https://pia:pw@repo.test/", "password"),
        ("https://ror.org/nothing", "ROR id"),
        ("https://openalex.org/I1", "ROR id"),
    ],
)
def test_other_text_gets_a_clear_message(pasted, message):
    with pytest.raises(HarvestError, match=message):
        read_address(pasted)


@given(st.sampled_from(["", "http://", "a.test/?", "xn--"]), st.text())
def test_any_text_gives_a_settled_address_or_a_message(start, text):
    try:
        address = read_address(start + text).address
    except HarvestError as error:
        assert str(error).endswith(".")
    else:
        assert read_address(address).address == address
