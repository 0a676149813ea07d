"""Every string exists in both languages, and only once."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path

from app.catalogue import page_words, written_words
from solvers.roles import Role
from solvers.text import Text, format_number

ROOT = Path(__file__).parents[1]
APP = ROOT / "app"


def texts_in(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        is_text = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Text"
        if is_text and all(isinstance(each, ast.Constant) for each in node.args):
            yield f"{file.relative_to(ROOT)}:{node.lineno}", Text(*(each.value for each in node.args))


SOURCES = [*APP.rglob("*.py"), *ROOT.glob("solvers/**/*.py")]
DEFINITIONS = [*written_words().items(), *(found for file in SOURCES for found in texts_in(file))]


def test_every_string_has_both_languages_with_the_same_arguments():
    assert len(DEFINITIONS) > 2 * len(page_words())
    for place, text in DEFINITIONS:
        assert set(re.findall(r"\{\w+\}", text.en)) == set(re.findall(r"\{\w+\}", text["zh"])), place
        is_prose = re.search(r"[a-z]{3} [a-z]{3}|^[A-Z][a-z]{3,}$", re.sub(r"\{\w+\}|\[\w+\|", "", text.en))
        assert not is_prose or re.search("[\u4e00-\u9fff]", text.zh), place


def test_each_wording_is_defined_once():
    """What two places say goes in solvers/vocabulary.py. Only a single word may have two translations."""
    places = defaultdict(list)
    for place, text in DEFINITIONS:
        places[text.en if " " in text.en else text].append(place)
    assert not {wording: found for wording, found in places.items() if len(found) > 1}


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
    named = {role for _, text in DEFINITIONS for role in re.findall(r"\[([a-z]+)\|", text.en + text.zh)}
    assert named <= {role.name.lower() for role in Role}


def test_an_argument_is_never_read_as_markup():
    assert (
        str(Text("[valid|{name}] {other}", "[valid|{name}] {other}")(name="[lift|{other}]", other=1))
        == "[lift|{other}] 1"
    )


def test_numbers_are_written_as_on_the_page():
    """A browser test gives the page the same cases."""
    for value, written in json.loads((ROOT / "tests/number_formats.json").read_text("utf-8")):
        assert format_number(value) == written


def test_the_chinese_has_one_word_for_a_minimum():
    lessons = [(file.name, file.read_text("utf-8")) for file in APP.glob("lessons/texts/*.md")]
    for place, chinese in [*lessons, *((place, text.zh) for place, text in DEFINITIONS)]:
        assert not re.search("极小(?!点)|最小[值点]", chinese), f"{place}: write 极小点"
