import errno
import json
import os

import pytest

from makeready import MakereadyError
from makeready.models.geometry import Box
from makeready.store.files import read_document, write_atomically, write_document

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
