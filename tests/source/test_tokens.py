"""The token layer goes beside the project's styles, and is loaded ahead of them."""

import pytest

from makeready.source.tokens import plan_tokens
from makeready.store.workspace import Workspace
from tests.support.edits import save


def planned(workspace):
    plan = plan_tokens(Workspace(workspace), None, lambda tailwind: "@theme {}\n" if tailwind else ":root {}\n")
    return {each.name: each.after.decode() for each in plan.files}


LINK = '<link rel="stylesheet" href="my%20css/site.css" />'
TOKEN_LINK = LINK.replace("site", "brand-tokens")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"index.html": f"<head>\r\n\t<!-- <style> -->\r\n\t{LINK}\r\n</head>", "my css/site.css": ""},
            {
                "my css/brand-tokens.css": ":root {}\r\n",
                "index.html": f"<head>\r\n\t<!-- <style> -->\r\n\t{TOKEN_LINK}\r\n\t{LINK}\r\n</head>",
            },
        ),
        (
            {"index.html": "<head></head>", "src/app.css": '@import "tailwindcss";\n@import "x.css";\na {}\n'},
            {
                "src/brand-tokens.css": "@theme {}\n",
                "src/app.css": '@import "tailwindcss";\n@import "x.css";\n@import "./brand-tokens.css";\na {}\n',
            },
        ),
        ({}, {"brand-tokens.css": ":root {}\n"}),
    ],
)
def test_the_layer_is_planned_once(workspace, files, expected):
    save(workspace, files)
    assert planned(workspace) == expected
    save(workspace, expected)
    assert planned(workspace) == {}
