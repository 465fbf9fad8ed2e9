"""What all requests and results share."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from makeready.errors import redact_printed

# As long a URL as web servers take. No path or selector comes near it.
LONGEST_ARGUMENT = 8192
LONGEST_PAGE_TEXT = 400
MOST_STEPS = 30


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Counted(Model):
    count: int = 1
    examples: list[int] = Field(default=[], exclude=True, description="Numbers of elements, while their page is open.")


class Request(Model):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=LONGEST_ARGUMENT)

    session: str = Field(default="default", description="Folder of state. Default: default.")


class CaptureArguments(Model):
    """How to bring a page into the state to be measured."""

    color_scheme: Literal["light", "dark"] = Field(default="light", description="Default: light.")
    storage_state: str | None = Field(default=None, description="Playwright storage-state file, for logins.")
    ignore: list[str] = Field(default=[], max_length=50, description="Selectors left out of the measurement.")
    wait_for: str | None = Field(default=None, description="Selector to wait for.")
    steps: list[str] = Field(
        default=[],
        max_length=MOST_STEPS,
        description='"click|hover|focus|check|scroll|wait SELECTOR", "fill|select SELECTOR = VALUE", "press KEY".',
    )


class Result(Model):
    """A field that may be None has None as its default: replies leave such fields out."""

    next: str = Field(description="The call to make next.")


def page_text(text: str, limit: int = LONGEST_PAGE_TEXT) -> str:
    """Text from a page as it may be shown or stored: one bounded line, with no secret in it."""
    # Cut before the costly steps, but far enough out that a secret at the limit is still whole.
    line = text.strip()[: limit + LONGEST_ARGUMENT]
    if not line.isprintable():
        line = "".join(each if each.isprintable() else " " for each in line)
    line = redact_printed(" ".join(line.split()))
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


PageText = Annotated[str, AfterValidator(lambda text: page_text(text))]
"""For a field that is only shown. What is written into CSS has to stay exact."""


def quoted(text: str, limit: int = 60) -> str:
    """Words from a page or a comp as bounded, one-line data inside one of our sentences."""
    return '"' + page_text(text, limit).replace('"', "'") + '"'


def first_few(names: Sequence[str], most: int, separator: str = ", ") -> str:
    """Such as "a, b and 3 more"."""
    return separator.join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
