import os

import lark
import pytest

from floorcall.grammar import parsers
from floorcall.grammar.errors import LineError
from floorcall.grammar.rooms.grammars import room_shapes
from floorcall.grammar.shapes import NAME

GRAMMAR = 'start: "{}"\n'


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(parsers, "_HOME", tmp_path)
    monkeypatch.setattr(parsers, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "tiny.lark").write_text(GRAMMAR.format("fold"))
    return tmp_path


def was_loaded(word="fold"):
    parser = parsers.lalr_parser("tiny.lark")
    assert parser.parse(word) == lark.Tree("start", [])
    return parser.source_path == "<deserialized>"


def test_a_parser_is_built_once(home):
    assert [was_loaded(), was_loaded()] == [False, True]
    assert [path.name for path in (home / "cache").iterdir()] == ["tiny.parser"]


def test_a_change_to_the_grammar_or_to_one_it_may_import_builds_it_again(home):
    was_loaded()
    (home / "tiny.lark").write_text(GRAMMAR.format("call"))
    assert not was_loaded("call")
    (home / "common.lark").write_text('NAME: "x"\n')
    assert not was_loaded("call")


def test_a_damaged_copy_is_replaced(home):
    was_loaded()
    copy = home / "cache" / "tiny.parser"
    copy.write_bytes(copy.read_bytes()[:100])
    assert [was_loaded(), was_loaded()] == [False, True]


def test_a_cache_that_cannot_be_written_is_done_without(home):
    (home / "cache").write_text("a file in the folder's place")
    assert [was_loaded(), was_loaded()] == [False, False]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps each user's cache folder private")
def test_a_copy_that_others_can_write_is_not_loaded(home):
    was_loaded()
    (home / "cache" / "tiny.parser").chmod(0o666)
    assert not was_loaded()


def test_a_loaded_parser_explains_a_bad_line_as_a_new_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(parsers, "user_cache_path", lambda *_, **__: tmp_path)
    for _ in ("built", "loaded"):
        with pytest.raises(LineError, match="found “a lot” after “Bo: calls”, expected an amount"):
            room_shapes("pokerstars").parse(f"{NAME}: calls a lot", "Bo")
