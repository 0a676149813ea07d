"""No string is missing in either language."""

import re
from pathlib import Path

import app.server
from app.catalogue import LANGUAGES, catalogue, page_words
from solvers.roles import Role
from solvers.text import Text

APP = Path(app.server.__file__).parent


def test_every_string_has_both_languages_with_the_same_arguments():
    english, chinese = catalogue("en"), catalogue("zh")
    for key, wording in english.items():
        assert set(re.findall(r"\{\w+\}", wording)) == set(re.findall(r"\{\w+\}", chinese[key])), wording
        is_prose = re.search(r"[a-z]{3} [a-z]{3}|^[A-Z][a-z]{3,}$", re.sub(r"\{\w+\}|\[\w+\|", "", wording))
        assert not is_prose or re.search("[\u4e00-\u9fff]", chinese[key]), wording
    assert all(len(words) == len(LANGUAGES) for words in page_words().values())


def test_every_key_that_a_page_uses_exists():
    sources = [*APP.glob("static/js/**/*.js"), *APP.glob("templates/**/*.html")]
    used = {
        key
        for file in sources
        for key in re.findall(r"""\bt\(["']([a-z-]+)["'][,)]""", file.read_text("utf-8"))
    }
    assert used
    assert used <= set(page_words())


def test_every_colour_in_a_sentence_is_a_role():
    named = {
        role
        for language in LANGUAGES
        for text in catalogue(language).values()
        for role in re.findall(r"\[([a-z]+)\|", text)
    }
    assert named <= {role.name.lower() for role in Role}


def test_an_argument_is_never_read_as_markup():
    assert (
        str(Text("[valid|{name}] {other}", "[valid|{name}] {other}")(name="[lift|{other}]", other=1))
        == "[lift|{other}] 1"
    )
