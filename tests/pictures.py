"""Reads exported pictures."""

from xml.etree import ElementTree


def svg_texts(path):
    """Each piece of text that is drawn, in order."""
    found = ElementTree.parse(path).findall(".//{*}text")
    return ["".join(each.itertext()).strip() for each in found]
