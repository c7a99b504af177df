import pytest

from tools.references import pages

PAGES = pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_generated_page_is_current(path):
    assert path.read_text(encoding="utf-8") == PAGES[path], "run `python -m tools.references`"
