import errno
import json
import os

import pytest

from makeready import MakereadyError
from makeready.models.geometry import Box
from makeready.store.files import read_document, write_atomically, write_document, write_users_file
from makeready.system import is_root

BOX = Box(x=1, y=2, width=3, height=4)


def test_a_document_has_a_format_and_survives_an_editors_bom(tmp_path):
    path = tmp_path / "deep" / "box.json"
    assert read_document(path, Box) is None
    write_document(path, BOX)
    assert json.loads(path.read_text())["format"] == 1
    path.write_text(path.read_text() + "\r\n", encoding="utf-8-sig")
    assert read_document(path, Box) == BOX


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "state.json"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MakereadyError, match="No space left"):
        write_atomically(path, b"new")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "box.json"
    path.write_text('{"format": 2}')
    with pytest.raises(MakereadyError, match="Upgrade Makeready"):
        read_document(path, Box)
    assert path.read_text() == '{"format": 2}'


@pytest.mark.parametrize("content", ["", '{"format": 1, "x"', "[]", '{"format": 1, "x": "left"}'])
def test_a_damaged_document_is_kept_aside_and_the_next_call_works(tmp_path, content):
    path = tmp_path / "box.json"
    path.write_text(content)
    with pytest.raises(MakereadyError, match="set aside"):
        read_document(path, Box)
    assert read_document(path, Box) is None
    assert [each.read_text() for each in tmp_path.iterdir()] == [content]


def test_a_users_file_keeps_its_hard_links(tmp_path):
    sheet, twin = tmp_path / "site.css", tmp_path / "twin.css"
    sheet.write_bytes(b"a longer text")
    twin.hardlink_to(sheet)
    write_users_file(sheet, b"new")
    assert (twin.read_bytes(), sheet.samefile(twin), len(list(tmp_path.iterdir()))) == (b"new", True, 2)


def test_a_read_only_file_is_refused_even_to_root(tmp_path):
    sheet = tmp_path / "site.css"
    sheet.write_bytes(b"old")
    sheet.chmod(0o444)
    with pytest.raises(MakereadyError, match="read-only"):
        write_users_file(sheet, b"new")
    assert sheet.read_bytes() == b"old"


@pytest.mark.skipif(not is_root(), reason="Only root can give a file away.")
def test_root_leaves_files_with_their_owner_and_new_ones_with_the_folders(tmp_path):
    sheet, new = tmp_path / "site.css", tmp_path / "assets" / "plate.png"
    sheet.write_bytes(b"old")
    os.chown(tmp_path, 1200, 1300)
    os.chown(sheet, 1201, 1301)
    for path in (sheet, new):
        write_users_file(path, b"new")
    owners = [(each.stat().st_uid, each.stat().st_gid) for each in (sheet, new.parent, new)]
    assert owners == [(1201, 1301), (1200, 1300), (1200, 1300)]
