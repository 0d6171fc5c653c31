"""No test here opens a connection: names and sockets are stand-ins."""

import socket
from types import SimpleNamespace
from unittest.mock import Mock

import httpcore
import pytest
from django.core.management.base import CommandError

from scholars.protocols.errors import HarvestError
from scholars.protocols.fetching import Fetcher

PUBLIC = "93.184.216.34"
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\nok"


def redirect(to):
    return f"HTTP/1.1 302 Found\r\nLocation: {to}\r\nContent-Length: 0\r\n\r\n".encode()


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = SimpleNamespace(names={}, replies=[OK], connected=[], lookups=[], streams=[])

    def resolve(host, port, **options):
        network.lookups.append(host)
        if host not in network.names:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in network.names[host]]

    def connect(backend, host, port, timeout):
        network.connected.append(host)
        stream = httpcore.MockStream([network.replies.pop(0)])
        stream.start_tls = Mock(return_value=stream)
        network.streams.append(stream)
        return stream

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket, "socket", Mock(side_effect=AssertionError("opened a socket")))
    monkeypatch.setattr(httpcore.SyncBackend, "connect_tcp", connect)
    return network


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 192.0.0.9
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1
    ::ffff:127.0.0.1 ::ffff:100.64.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::
    2001::1 2001:db8::1""".split(),  # noqa: SIM905
)
def test_one_private_answer_refuses_the_host(network, address):
    network.names["repo.test"] = [PUBLIC, address]
    with pytest.raises(HarvestError, match="COLLEGIA_PRIVATE_HOSTS"):
        Fetcher().get("http://repo.test/oai", {})
    assert network.connected == []


@pytest.mark.parametrize("address", [PUBLIC, "2a00:1::1", f"64:ff9b::{PUBLIC}"])
def test_the_checked_address_is_used_and_the_certificate_is_the_names(network, address):
    network.names["repo.test"] = [address]
    assert Fetcher().get("https://repo.test/oai", {}).content == b"ok"
    assert (network.lookups, network.connected) == (["repo.test"], [address])
    context, name, _ = network.streams[0].start_tls.call_args.args
    assert context.check_hostname and name == "repo.test"


@pytest.mark.parametrize(("written", "host"), [("[::1]", "::1"), ("2130706433", "2130706433")])
def test_a_redirect_is_checked(network, written, host):
    network.names = {"repo.test": [PUBLIC], host: ["::1"]}
    network.replies = [redirect(f"http://{written}/")]
    with pytest.raises(HarvestError, match="private address"):
        Fetcher().get("http://repo.test/oai", {})
    assert network.connected == [PUBLIC]


def test_a_named_host_may_be_private(network):
    network.names["repo.test"] = ["10.0.0.5"]
    assert Fetcher([" Repo.Test "]).get("http://repo.test/oai", {}).status == 200


def test_the_command_line_vouches_for_its_own_host_alone(network, harvest):
    network.names = {"repo.test": ["10.0.0.5"], "other.test": ["10.0.0.6"]}
    network.replies = [redirect("http://other.test/")]
    with pytest.raises(CommandError, match=r"other\.test is at a private address"):
        harvest("http://repo.test/oai")
    assert network.connected == ["10.0.0.5"]


def test_an_address_from_the_site_is_not_vouched_for(network, admin_client, eager, harvest):
    network.names["repo.test"] = ["10.0.0.5"]
    form = {"address": "repo.test/oai", "every_hours": 24}
    assert "private address" in admin_client.post("/staff/sources/", form, follow=True).text
    with pytest.raises(CommandError, match="private address"):
        harvest()
    assert network.connected == []


def test_a_secret_follows_no_redirect_to_another_host(network):
    network.names = {"api.test": [PUBLIC], "other.test": [PUBLIC]}
    network.replies = [redirect("http://other.test/?api_key=s3cret")]
    with pytest.raises(HarvestError, match="may not follow") as caught:
        Fetcher(secret="s3cret").get("http://api.test/works", {"api_key": "s3cret"})
    assert network.lookups == ["api.test"] and "s3cret" not in str(caught.value)


def test_an_unknown_host_is_named():
    with pytest.raises(HarvestError, match=r"typo\.test failed.*no host of that name"):
        Fetcher().get("http://typo.test/", {})
