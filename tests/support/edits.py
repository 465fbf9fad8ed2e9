"""Edits written by hand, and the files that they are about."""

from makeready.models.repair import Edit


def edit(subject, prop, value, rule=..., **more):
    """By default `subject` is also the selector and the rule at fault."""
    fields = {"selector": subject, "current": "", "rule": subject if rule is ... else rule} | more
    return Edit(subject=subject, property=prop, value=value, **fields)


def save(workspace, files):
    for name, content in files.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(content if isinstance(content, bytes) else content.encode())
