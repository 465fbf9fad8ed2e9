"""What counts as a secret in a URL and in a page's words. Nothing here is opened."""

import pytest

from makeready import MakereadyError
from makeready.browser.target import label_of
from makeready.models.base import page_text
from makeready.store.workspace import Workspace

KEY = "q7Lm2Xv9Rb4Nc8Zs3Hd"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("ada:hush@localhost:3000/index.html", "http://localhost:3000/index.html"),
        ("http://ada:hush hush@localhost/", "http://localhost/"),
        ("http://ada:hu@sh@localhost/", "http://localhost/"),
        ("http://localhost/?token=hu sh'hush\"hush&tab=2", "http://localhost/?token=...&tab=2"),
        ("http://localhost/#access_token=hush&state=2", "http://localhost/#access_token=...&state=2"),
        ("http://localhost/a;jsessionid=hush", "http://localhost/a;jsessionid=..."),
        ("http://localhost/?X-Amz-Credential=hush", "http://localhost/?X-Amz-Credential=..."),
        ("http://localhost/?next=%2F%3Ftoken%3Dhush", "http://localhost/?next=%2F%3Ftoken%3D..."),
        (f"http://localhost/?code={KEY}&_vercel_share={KEY}", "http://localhost/?code=...&_vercel_share=..."),
        ("unwritten.html?api_key=hush", "unwritten.html?api_key=..."),
        ("http://localhost/?code=fr&session=2&monkey=1&keyword=a", None),
        ("http://localhost?email=ada@a.test", None),
        ("http://localhost/@ada?q=from:ada@a.test", None),
    ],
)
def test_a_stored_target_loses_its_secrets_and_nothing_else(workspace, typed, stored):
    assert label_of(typed, Workspace(workspace)) == (stored or typed)


@pytest.mark.parametrize("typed", ["http://ada:/hush@localhost", "http://ada:#hush@localhost", "a:hush@a.test/a.html"])
def test_a_password_that_breaks_its_url_is_refused_and_not_repeated(workspace, typed):
    with pytest.raises(MakereadyError) as refusal:
        label_of(typed, Workspace(workspace))
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        (f"theme=dark; visitor={KEY}; lang=fr", "theme=dark; visitor=...; lang=fr"),
        (f'{{"accessToken": "{KEY}"}}', '{"accessToken": "..."}'),
        (f"Invalid API key {KEY}", "Invalid API key ..."),
        ("Expired: eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln", "Expired: ..."),
        ("Unexpected token internationalization in main.4f9a1c7e2b6d8053aa.js", None),
        ("The key to 2026: width=1200", None),
    ],
)
def test_a_key_that_a_page_prints_is_hidden_and_its_other_words_are_not(printed, shown):
    assert page_text(printed) == (shown or printed)


def test_a_secret_is_hidden_before_the_text_is_cut():
    assert page_text(f"http://ada:{KEY * 9}@localhost/", 30) == "http://localhost/"
