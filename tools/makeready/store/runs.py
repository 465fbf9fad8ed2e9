"""Numbered folders of evidence, one per measurement."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from makeready.models.measured import Measured
from makeready.store.files import discard, read_document, serialized, write_atomically
from makeready.store.session import Session

LATEST_KEPT = 5


class RunFolders:
    def __init__(self, session: Session, *parts: str) -> None:
        self._session = session
        self._parts = parts

    def path(self, run: int, *parts: str) -> Path:
        return self._session.path(*self._parts, f"{run:04}", *parts)

    def numbers(self) -> list[int]:
        home = self._session.path(*self._parts)
        return sorted(int(each.name) for each in home.glob("[0-9]*") if each.name.isdecimal())

    def next_number(self) -> int:
        """Past every folder on disk, so that even a run whose history was lost is never overwritten."""
        return max(self.numbers(), default=0) + 1

    def write_pictures(self, run: int, pictures: Mapping[str, bytes]) -> None:
        for name, content in pictures.items():
            write_atomically(self.path(run, name), content, durable=False)

    def write_measured(self, run: int, measured: Measured) -> None:
        write_atomically(self.path(run, "measured.json"), serialized(measured))

    def measured(self, run: int) -> Measured | None:
        return read_document(self.path(run, "measured.json"), Measured)

    def prune(self, scores: Sequence[tuple[int, float]]) -> None:
        """Drop the pictures of a series of (run, score), but for the first, the best and the latest runs."""
        best = max(scores, key=lambda entry: entry[1])
        kept = {scores[0], best, *scores[-LATEST_KEPT:]}
        home = self._session.path(*self._parts)
        for run, _ in set(scores) - kept:
            # Most were pruned long ago, and one look is far cheaper than resolving and walking each.
            if any(name.endswith(".png") for _, _, names in os.walk(f"{home}/{run:04}") for name in names):
                for picture in self.path(run).rglob("*.png"):
                    discard(picture)
