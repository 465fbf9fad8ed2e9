"""Failures that a caller can mend."""

import re

_URL_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")
_URL_SECRET = re.compile(
    r"([?&#](?:[\w-]*(?:token|secret|password|signature|api[_-]?key|bypass)|key|sig|pwd|auth|jwt)=)[^&#\s\"']+",
    re.IGNORECASE,
)


def redact(text: str) -> str:
    """`text` without the user name, password, tokens and keys of any URL in it."""
    return _URL_SECRET.sub(r"\1...", _URL_PASSWORD.sub("", text))


class MakereadyError(Exception):
    """The call could not be carried out. The message names the cause and the mend."""

    def __init__(self, message: str) -> None:
        super().__init__(redact(message))


class BrokenPageError(MakereadyError):
    """The target answered, but with an error page, a login form or a dev server's overlay."""
