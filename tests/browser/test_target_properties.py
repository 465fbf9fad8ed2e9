"""Targets are only parsed here. None is opened."""

from contextlib import suppress

import pytest
from hypothesis import given, settings

from makeready import MakereadyError
from makeready.browser.target import LOCAL_ORIGIN, label_of, parse_target
from makeready.store.workspace import Workspace
from tests.support.properties import QUICK, scrambled

PIECES = scrambled(
    "http://", "file:", "file://", "localhost", ":80", "/", "../", "..%2F", "%00", "%ff", "[", "]", "@", "?", "#", "~",
    "\\", "index.html", "outside.html", "loop", "\u2100", most=5,
)  # fmt: skip


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("targets").resolve() / "site"
    root.mkdir()
    for page in (root / "index.html", root.parent / "outside.html"):
        page.write_text("<p>")
    (root / "loop").symlink_to("loop")
    return Workspace(root)


@settings(QUICK, max_examples=150)
@given(PIECES)
def test_any_text_is_a_web_url_or_a_page_of_the_workspace_or_is_refused(folders, text):
    with suppress(MakereadyError):
        label_of(text, folders)
    with suppress(MakereadyError):
        target = parse_target(text, folders)
        assert target.url.startswith("http://")
        assert target.file in (None, folders.root / "index.html")


@settings(QUICK, max_examples=80)
@given(PIECES)
def test_whatever_a_page_asks_for_is_a_file_of_the_workspace_or_nothing(folders, path):
    target = parse_target("index.html", folders)
    assert target.file_at(f"{LOCAL_ORIGIN}/{path}") in (None, folders.root / "index.html")
    for url in (path, f"{LOCAL_ORIGIN}/{path}"):
        shown = target.shown(url)
        assert shown.isprintable()
        assert len(shown) <= 200
