"""The locale files, the catalogs made from them and the keys in the source all agree."""

import ast
from pathlib import Path

import pytest
from PySide6.QtCore import QTranslator

from lanescope.core.locale_converter import CONTEXT, read_language, to_qm, to_ts
from lanescope.core.text import LANGUAGES, PLACEHOLDER, TRANSLATIONS

ROOT = Path(__file__).parents[2]
LOOKUPS = {"tr", "english", "translate"}
STALE = "is out of date: run scripts/translate"

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_translation = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


def placeholders(text):
    return {double or single for double, single in PLACEHOLDER.findall(text)}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def keys_used(source):
    """Each literal key that the source looks up, with its line."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]):
                if name in LOOKUPS:
                    # Qt's own translate takes the context first.
                    yield from ((key, node.lineno) for key in literals(first) if key != CONTEXT)


def test_every_locale_folder_is_a_known_language():
    assert {file.parent.name for file in TRANSLATIONS.glob("*/*.json")} == set(LANGUAGES)


@each_translation
def test_keys_match_english(language):
    assert set(read_language(language)) == set(read_language("en"))


@each_translation
def test_placeholders_match_english(language):
    english, translated = read_language("en"), read_language(language)
    mismatched = {
        key: (english[key], translated[key])
        for key in english.keys() & translated.keys()
        if placeholders(english[key]) != placeholders(translated[key])
    }
    assert not mismatched


@each_language
def test_ts_is_current(language):
    committed = (TRANSLATIONS / f"{language}.ts").read_text(encoding="utf-8")
    is_current = committed == to_ts(read_language(language), language).decode()
    assert is_current, f"{language}.ts {STALE}"


@each_language
def test_qm_gives_the_texts_of_the_json(language):
    texts = read_language(language)
    compiled = TRANSLATIONS / f"{language}.qm"
    translator = QTranslator()
    assert translator.load(str(compiled)), f"{compiled.name} {STALE}"
    assert {key: translator.translate(CONTEXT, key) for key in texts} == texts, STALE
    # QTranslator cannot list its keys, so only the size shows one that the JSON no longer has.
    assert compiled.stat().st_size == len(to_qm(to_ts(texts, language))), f"{compiled.name} {STALE}"


def test_keys_used_in_the_source_exist():
    english = read_language("en")
    unknown = [
        f"{file.relative_to(ROOT)}:{line}: {key}"
        for folder in ("app", "core", "widgets")
        for file in sorted((ROOT / folder).rglob("*.py"))
        for key, line in keys_used(file.read_bytes())
        if key not in english
    ]
    assert not unknown, "\n".join(unknown)


def test_the_search_for_keys_sees_each_kind_of_call():
    source = """
tr("a", count=1)
text.english("b" if one else "c")
print(translate("d"), "not a key")
tr(f"computed.{key}"), painter.translate(1, 2), QCoreApplication.translate("lanescope", key)
"""
    assert sorted(keys_used(source)) == [("a", 2), ("b", 3), ("c", 3), ("d", 4)]
