"""Resolver and connect are stubs throughout, so even a broken guard could reach nothing."""

import socket
import ssl
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network

import pytest
import truststore
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mus.app.ops.settings import Settings
from mus.app.webhooks.guard import check_url, read_target
from mus.app.webhooks.posting import Poster
from mus.rules.refusal import Refusal
from tests.app.webhooks.receiver import receiving

PUBLIC = "93.184.215.14"
NOT_PUBLIC = """
    127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.20 169.254.1.1 100.64.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 2002:a00:1::1 2001::1
""".split()  # noqa: SIM905


def attempt(*answers, allowed=()):
    """Post to a name that resolves to each of `answers` in turn; give what was dialled."""
    lookups, dialled = iter(answers), []

    def connect(address, _):
        dialled.append(str(address))
        raise ConnectionRefusedError("stub")

    def resolve(_):
        return [ip_address(address) for address in next(lookups)]

    poster = Poster([ip_network(network) for network in allowed], resolve, connect)
    return poster.post("http://board.test/", {}, b"{}"), dialled


def poster_into(receiver, **options):
    """Whatever the name, the connection goes to the test's own receiver."""
    return Poster(
        (),
        resolve=lambda _: [ip_address(PUBLIC)],
        connect=lambda *_: socket.create_connection(receiver.server_address),
        **options,
    )


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_name_that_leads_to_an_address_that_is_not_public_is_never_dialled(address):
    answer, dialled = attempt([address])
    assert dialled == []
    assert "MUS_WEBHOOK_NETWORKS" in answer.error


def test_only_the_public_ones_of_several_addresses_are_dialled():
    assert attempt(["10.0.0.1", PUBLIC, "::1", "2606:2800::1"])[1] == [PUBLIC, "2606:2800::1"]


def test_the_address_that_was_judged_is_the_one_dialled():
    assert attempt([PUBLIC], ["10.0.0.1"])[1] == [PUBLIC]


def test_the_operator_allows_one_network_and_no_other():
    assert attempt(["10.0.0.1", "192.168.1.20"], allowed=["192.168.1.0/24"])[1] == ["192.168.1.20"]


def test_the_operator_s_networks_are_read_from_the_environment():
    given = {"MUS_DATABASE_URL": "x", "MUS_REDIS_URL": "x"}
    read = Settings.from_environment(given | {"MUS_WEBHOOK_NETWORKS": "192.168.1.7/24, ::1"})
    assert read.webhook_networks == (ip_network("192.168.1.0/24"), ip_network("::1"))
    with pytest.raises(Refusal, match="MUS_WEBHOOK_NETWORKS"):
        Settings.from_environment(given | {"MUS_WEBHOOK_NETWORKS": "yes"})


@pytest.mark.parametrize("host", ["10.0.0.1", "LOCALHOST.", "[::1]:9", "127.1", "0x7f000001"])
def test_a_plainly_private_url_is_refused_as_soon_as_it_is_given(host):
    with pytest.raises(Refusal, match="not public"):
        check_url(f"http://{host}/", ())


@pytest.mark.parametrize(
    "url",
    ["board.test", "ftp://a.test/", "http://", "http://a:b@a.test/", "http://a:x/", "http://a..b/"],
)
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(Refusal, match="URL"):
        read_target(url)


def test_a_url_as_a_person_types_it_reaches_its_receiver(receiver):
    answer = poster_into(receiver).post("HTTP://Peña.test:81/marcador ñ?a=1&b=%20#x", {}, b"{}")
    received = receiver.next()
    assert answer.accepted
    assert received.path == "/marcador%20%C3%B1?a=1&b=%20"
    assert received.headers["Host"] == "xn--pea-8ma.test:81"


def test_a_redirect_is_not_followed(receiver):
    receiver.status, receiver.headers = 307, {"Location": f"{receiver.url}/elsewhere"}
    answer = poster_into(receiver).post("http://board.test/", {}, b"{}")
    assert (answer.status, answer.accepted, len(receiver.taken())) == (307, False, 1)


def test_a_receiver_that_never_answers_is_given_up(receiver):
    receiver.may_answer.clear()
    answer = replace(poster_into(receiver), answer_seconds=0.1).post(
        "http://board.test/", {}, b"{}"
    )
    assert answer.error == "no answer within 0.1 seconds"


def test_a_certificate_must_be_for_the_name_in_the_url(tmp_path):
    pem = tmp_path / "board.pem"
    pem.write_bytes(self_signed("board.test"))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(pem)
    with receiving(serving) as receiver:
        poster = poster_into(receiver, tls=lambda: ssl.create_default_context(cafile=pem))
        assert poster.post("https://board.test/", {}, b"{}").accepted
        assert "mismatch" in poster.post("https://other.test/", {}, b"{}").error
        assert "verify failed" in poster_into(receiver).post("https://board.test/", {}, b"").error


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the store is the keychain")
def test_a_certificate_that_the_system_trusts_is_accepted(tmp_path, monkeypatch):
    pem = tmp_path / "board.pem"
    pem.write_bytes(self_signed("board.test"))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    with receiving(serving) as receiver:
        # Not the process's own context, which would go on trusting this certificate.
        poster = poster_into(receiver, tls=Poster(()).tls.__wrapped__)
        assert isinstance(poster.tls(), truststore.SSLContext)
        assert poster.post("https://board.test/", {}, b"{}").accepted
        assert "mismatch" in poster.post("https://other.test/", {}, b"{}").error


def self_signed(host):
    key, now = Ed25519PrivateKey.generate(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, None).public_bytes(pem)
