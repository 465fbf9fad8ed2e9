"""Names are resolved by a fake, to loopback. For these tests, loopback itself can be made a forbidden address."""

import socket
from collections import Counter

import pytest

from makeready import Engine, MakereadyError
from makeready.browser import addresses, guard, pool
from tests.browser.pages import GREEN, color_at, html

pytestmark = pytest.mark.anyio
HARMLESS = "127.0.0.9"


@pytest.fixture(scope="module")
async def engine(tmp_path_factory):
    """With a browser of its own, which has the relay whatever proxy this machine has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "uses_proxy", lambda: False)
        async with Engine(tmp_path_factory.mktemp("relay")) as engine:
            yield engine


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    """`shop.test` is loopback. A name that starts with `rebind` is harmless the first time, and then loopback."""
    asked = Counter()

    async def look_up(host):
        asked[host] += 1
        if host.startswith("rebind"):
            return [HARMLESS if asked[host] == 1 else "127.0.0.1"]
        return ["127.0.0.1"] if host == "shop.test" else []

    monkeypatch.setattr(guard, "look_up", look_up)


async def test_a_named_site_loads_and_its_failures_keep_their_causes(shoot, site):
    origin = site({"/": html("", "body { background: green }")}).replace("127.0.0.1", "shop.test")
    assert color_at((await shoot(origin))[0]) == GREEN
    with pytest.raises(MakereadyError, match="host name is unknown"):
        await shoot(origin.replace("shop", "absent"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(MakereadyError, match="nothing is listening"):
            await shoot(f"http://shop.test:{closed.getsockname()[1]}")


async def test_a_name_whose_answer_changes_reaches_nothing(shoot, site, monkeypatch):
    visits = []
    secret = site({"/": visits.append})
    image, target = (secret.replace("127.0.0.1", f"rebind-{way}.test") for way in ("image", "target"))
    script = f"new WebSocket('{secret.replace('http://127.0.0.1', 'ws://shop.test')}').onerror = () => done.append('.')"
    ours = site({"/": html(f"<img src='{image}'><p id=done></p><script>{script}</script>")})
    await shoot(site({"/": html()}))
    monkeypatch.setattr(addresses, "METADATA_ADDRESSES", ("127.0.0.1",))
    with pytest.raises(MakereadyError, match="address is a link-local or cloud-metadata"):
        await shoot(target)
    _, notes = await shoot(ours.replace("127.0.0.1", "localhost"), wait_for="#done")
    assert "Refused by the address policy" in notes
    assert visits == []
