"""Keep a verification's reply small. The stored report has all of it."""

import json

from makeready.css.properties import property_of
from makeready.models.verification import VerifyTargetResult

MOST_CHARACTERS = 5700
# Each list is cut from its end, down to this many entries, in this order, until the reply fits.
CUTS = (
    ("usability", 3), ("off_brand", 4), ("next_actions", 3), ("usability", 1), ("off_brand", 2), ("next_actions", 1),
    ("off_brand", 0),
)  # fmt: skip


def shorten(result: VerifyTargetResult) -> None:
    def is_long() -> bool:
        return len(json.dumps(result.model_dump(exclude_none=True))) > MOST_CHARACTERS

    if not is_long():
        return
    result.notes.append(f"Shortened. For all actions and values, call inspect_evidence on verify/{result.run}/report.")
    for name, least in CUTS:
        entries = getattr(result, name)
        while len(entries) > least and is_long():
            # A size is not offered without its line height.
            if property_of(getattr(entries.pop(), "property", "")).role == "leading" and entries:
                entries.pop()
