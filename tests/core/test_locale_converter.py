import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QCoreApplication, QTranslator

from lanescope.core.locale_converter import (
    CONTEXT,
    LocaleError,
    convert,
    read_catalog,
    to_qm,
    to_ts,
)

SEEDS = Path(__file__).parents[3] / "shared" / "seeds"
AWKWARD_TEXTS = [
    "",
    " ",
    "  both ends\t",
    "\nline\n\nline\r\nline\r",
    "{count} of {{ total }}",
    "%1 %n 100%",
    "<b>&amp;</b> ]]> \"'",
    "\x01\x1b\x85\x9c\u2028\uffff",
    "泳道 µs 🙂",
]


def write(path, document):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def through_qt(texts, folder):
    """What the application gets for each key. Qt answers with the key where it has no text."""
    compiled = folder / "catalog.qm"
    compiled.unlink(missing_ok=True)
    compiled.write_bytes(to_qm(to_ts(texts, "zh_CN")))
    translator = QTranslator()
    assert translator.load(str(compiled))
    QCoreApplication.installTranslator(translator)
    try:
        return {key: QCoreApplication.translate(CONTEXT, key) for key in texts}
    finally:
        QCoreApplication.removeTranslator(translator)


def strings_in(node):
    if isinstance(node, str):
        return [node]
    children = node.values() if isinstance(node, dict) else node
    return [text for child in children for text in strings_in(child)]


@pytest.fixture
def locales(tmp_path):
    write(tmp_path / "en" / "menu.json", {"menu": {"open": "Open"}})
    write(tmp_path / "zh_CN" / "menu.json", {"menu": {"open": "打开"}})
    return tmp_path


def test_files_merge_under_dotted_keys(tmp_path):
    files = [
        write(tmp_path / "a.json", {"menu": {"Save as...": "Save", "tips": ["x", {"more": "y"}]}}),
        write(tmp_path / "b.json", {"menu": {"v1.2": "Old"}}),
    ]
    assert read_catalog(files) == {
        "menu.Save as...": "Save",
        "menu.tips.0": "x",
        "menu.tips.1.more": "y",
        "menu.v1.2": "Old",
    }


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        (['{"a": {"b": "x"}}', '{"a": {"b": "x"}}'], r"1\.json: 'a\.b' is defined twice.*0\.json"),
        (['{"a": {"b": "x"}, "a.b": "y"}'], r"0\.json: 'a\.b' is defined twice"),
        (['{"a": {"b": "x", "b": "y"}}'], r"0\.json: 'b' is defined twice"),
        (['{"a":\n}'], r"0\.json: .* line 2"),
        ([r'{"a": "\u0000"}'], r"0\.json: 'a' has a character that Qt cannot store"),
    ],
)
def test_bad_files_are_named(tmp_path, contents, complaint):
    for number, content in enumerate(contents):
        (tmp_path / f"{number}.json").write_text(content)
    with pytest.raises(LocaleError, match=complaint):
        read_catalog(sorted(tmp_path.iterdir()))


def test_ts_has_one_context_and_sorted_keys_as_sources():
    root = ElementTree.fromstring(to_ts({"b": "二", "a": "一"}, "zh_CN"))
    assert root.get("language") == "zh_CN"
    assert [context.findtext("name") for context in root] == ["lanescope"]
    messages = [[part.text for part in message] for message in root.iter("message")]
    assert messages == [["a", "一"], ["b", "二"]]


def test_seeds_convert_without_loss(qapp, tmp_path):
    if not SEEDS.is_dir():
        pytest.skip("the seed locale files are not beside this checkout, in ../shared/seeds")
    seeds = sorted(SEEDS.iterdir())
    assert seeds
    for seed in seeds:
        translated = through_qt(read_catalog([seed]), tmp_path)
        assert list(translated.values()) == strings_in(json.loads(seed.read_bytes()))


storable = st.characters(codec="utf-8", exclude_characters="\0")


@settings(max_examples=15, deadline=None)
@given(texts=st.dictionaries(st.text(storable, min_size=1), st.text(storable), min_size=10))
@example(texts={f" key {number}. µs ": text for number, text in enumerate(AWKWARD_TEXTS)})
def test_any_text_survives(qapp, tmp_path_factory, texts):
    assert through_qt(texts, tmp_path_factory.mktemp("catalog")) == texts


def test_only_changed_outputs_are_written(locales):
    assert [path.name for path in convert(locales)] == ["en.ts", "en.qm", "zh_CN.ts", "zh_CN.qm"]
    written = (locales / "en.qm").stat().st_mtime_ns
    write(locales / "zh_CN" / "menu.json", {"menu": {"open": "打开文件"}})
    assert [path.name for path in convert(locales)] == ["zh_CN.ts", "zh_CN.qm"]
    assert (locales / "en.qm").stat().st_mtime_ns == written


def test_nothing_is_written_when_a_language_has_no_files(locales):
    (locales / "zh_CN" / "menu.json").unlink()
    with pytest.raises(LocaleError, match="zh_CN: no locale files"):
        convert(locales)
    assert not list(locales.glob("*.*"))


def test_a_failure_of_lrelease_is_reported():
    with pytest.raises(LocaleError, match="lrelease failed"):
        to_qm(b"<TS><context>")
