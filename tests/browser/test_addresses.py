"""The policy as a pure function. Nothing here opens a socket or looks a name up."""

import pytest

from makeready import MakereadyError
from makeready.browser.addresses import AddressPolicy, chosen_policy


@pytest.mark.parametrize(
    "host",
    [
        "169.254.169.254",
        "169.254.0.1:8080",
        "169.254.169.254.",
        "me:word@169.254.170.2",
        "2852039166",  # 169 * 2**24 + 254 * 2**16 + 169 * 2**8 + 254
        "0xa9fea9fe",
        "0251.0376.0251.0376",
        "169.254.43518",
        "169\u3002254\u3002169\u3002254",
        "[::ffff:169.254.169.254]",
        "[::ffff:a9fe:a9fe]",
        "[64:ff9b::a9fe:a9fe]",
        "[fe80::1]",
        "[FEBF::1]",
        "[fd00:0ec2:0:0::254]",
        "100.100.100.200",
        "168.63.129.16",
        "Metadata.Google.Internal.",
    ],
)
def test_link_local_and_metadata_hosts_are_refused_in_every_notation(host):
    assert "link-local or cloud-metadata" in AddressPolicy().refusal(f"http://{host}/latest")


@pytest.mark.parametrize(
    "host",
    [
        "localhost:5173",
        "127.0.0.1",
        "[::1]:3000",
        "192.168.1.20",
        "10.0.0.5",
        "169.253.255.255",
        "169.255.0.0",
        "[fec0::1]",
        "metadata.example.com",
        "169.254.169.254@example.com",
        "example.com/169.254.169.254",
    ],
)
def test_dev_servers_private_networks_and_the_web_are_open(host):
    assert AddressPolicy().refusal(f"https://{host}") is None


@pytest.mark.parametrize(
    ("url", "is_open"),
    [
        ("https://example.com/a", True),
        ("http://EXAMPLE.com.:8080", True),
        ("https://www.example.com", False),
        ("https://example.com.evil.test", False),
        ("https://example.com@evil.test", False),
        ("https://a.b.cdn.test", True),
        ("https://cdn.test", False),
        ("https://notcdn.test", False),
        ("http://localhost:5173", True),
        ("http://localhost:5174", False),
        ("http://127.0.0.1:5173", False),
        ("https://xn--bcher-kva.test", True),
        ("http://xn--bcher-kva.test", False),
        ("http://[0::1]:9", True),
    ],
)
def test_an_allowlist_opens_its_hosts_and_no_others(url, is_open):
    policy = chosen_policy(["example.com, *.cdn.test", "localhost:5173", "https://Bücher.test/", "::1"])
    assert (policy.refusal(url) is None) == is_open


def test_the_variable_gives_the_allowlist_unless_an_argument_does(monkeypatch):
    monkeypatch.setenv("MAKEREADY_ONLY_HOSTS", "a.test,b.test")
    assert [chosen_policy().refusal(f"http://{name}.test") is None for name in "abc"] == [True, True, False]
    assert [chosen_policy(["c.test"]).refusal(f"http://{name}.test") is None for name in "abc"] == [False, False, True]


@pytest.mark.parametrize("entry", ["*", "a*.test", "a.test:port", "/path", "169.254.169.254", "metadata.goog"])
def test_an_entry_that_is_no_host_or_is_forbidden_is_an_error(entry):
    with pytest.raises(MakereadyError, match="allowlist's entry"):
        chosen_policy([entry])
