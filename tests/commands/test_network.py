import ifaddr
import pytest

from app.commands import CommandError, network


def address_with(monkeypatch, adapters):
    adapters = {"lo": "127.0.0.1", "eth9": "169.254.3.4", "eth8": ("fe80::1", 0, 2), **adapters}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return network.local_network_address()


@pytest.mark.parametrize(
    ("name", "ip"),
    [
        ("docker0", "172.17.0.1"),
        ("virbr0", "192.168.122.1"),
        ("tun0", "10.8.0.2"),
        ("tailscale0", "100.64.0.7"),
        ("bridge100", "192.168.64.1"),
        ("lxdbr0", "10.1.1.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.18.0.1"),
    ],
)
def test_friends_get_the_wifi_address_not_a_virtual_one(monkeypatch, name, ip):
    assert address_with(monkeypatch, {name: ip, "wlan0": "172.20.10.2"}) == "172.20.10.2"


def test_a_home_network_comes_before_an_office_and_that_before_a_public_address(monkeypatch):
    adapters = {"eth0": "100.70.0.1", "eth1": "172.16.0.5"}
    assert address_with(monkeypatch, adapters) == "172.16.0.5"
    assert address_with(monkeypatch, adapters | {"wlan0": "192.168.1.20"}) == "192.168.1.20"


def test_without_a_network_sharing_says_what_to_do(monkeypatch):
    with pytest.raises(CommandError, match="MURANO_BASE_URL"):
        address_with(monkeypatch, {})


def test_an_ipv6_address_is_written_in_brackets():
    assert network.http_address("::1", 8000) == "http://[::1]:8000"


@pytest.mark.parametrize(
    ("given", "trusted"),
    [("*", ["*"]), ("10.0.0.0/8, fd00::1", ["10.0.0.0/8", "fd00::1", "::ffff:10.0.0.0/104"])],
)
def test_an_ipv4_proxy_is_trusted_on_an_ipv6_socket_too(monkeypatch, given, trusted):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", given)
    assert network.trusted_proxies() == trusted
