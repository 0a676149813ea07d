import re

import pytest

from app.embedding import Framing
from app.replay.document import document


@pytest.mark.parametrize("page", ["explore", "network", "race", "experiment"])
def test_every_module_and_style_sheet_is_inside_the_file(page):
    html = document(page, Framing.replaying(), b"tape")
    assert not re.findall(r"^(?:import|export)\b.*|\bimport\(|@import", html, re.MULTILINE)
    assert not re.findall(r"""<\w[^<>]* (?:src|href)=\\?["'](?!data:|\$)[^<>]*""", html)
    assert f'modules["js/pages/{page}.js"]' in html
