"""From bytes to a list of events, with `json`. Strings are not repaired."""

import json
import re
import zlib
from collections import Counter


class Number(str):
    """A JSON number as it was written."""


class NotATraceError(Exception):
    pass


class _CutError(Exception):
    pass


_DECODER = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=Number, strict=False
)
_UNFINISHED_TOKEN = re.compile(r"\s*[-+.\w\\]*")


def unpack(data):
    """The text of all gzip members, and whether the last one was whole."""
    if not data.startswith(b"\x1f\x8b"):
        return data, True
    text = b""
    while data:
        member = zlib.decompressobj(31)
        text += member.decompress(data)
        if not member.eof:
            return text, False
        data = member.unused_data
    return text, True


class Container:
    def __init__(self, data):
        data, whole = unpack(data)
        self.text, self.at = data.decode("utf-8-sig", "replace"), 0
        self.events, self.header, self.notices = [], {}, Counter()
        self.has_array = False
        try:
            self._document()
        except _CutError:
            whole = False
        if not self.has_array:
            raise NotATraceError
        if not whole:
            self.notices["truncated"] = 1

    def _document(self):
        first = self._peek()
        if first == "[":
            self.at += 1
            self._events()
        elif first == "{" and self._is_event(self.at):
            self._events()
        elif first == "{":
            self.at += 1
            self._members()

    def _peek(self, skipped=", \t\r\n"):
        while self.at < len(self.text) and self.text[self.at] in skipped:
            self.at += 1
        return self.text[self.at : self.at + 1]

    def _value(self):
        try:
            value, self.at = _DECODER.raw_decode(self.text, self.at)
        except json.JSONDecodeError as error:
            if "Unterminated" in error.msg or _UNFINISHED_TOKEN.fullmatch(self.text, error.pos):
                raise _CutError from error
            raise
        return value

    def _members(self):
        while self._peek() != "}":
            key = self._value()
            if self._peek(": \t\r\n") == "[" and key == "traceEvents":
                self.at += 1
                self._events()
            else:
                value = self._value()
                if self.at == len(self.text) and self.text[-1] not in '"]}':
                    raise _CutError
                self.header[key] = value

    def _is_event(self, at):
        try:
            return self.text[at] == "{" and "ph" in _DECODER.raw_decode(self.text, at)[0]
        except json.JSONDecodeError:
            return False

    def _events(self):
        self.has_array = True
        while self._peek() not in ("]", ""):
            try:
                self.events.append(self._value())
            except json.JSONDecodeError:
                self.notices["skipped_event"] += 1
                later = range(self.at + 1, len(self.text))
                self.at = next(filter(self._is_event, later), len(self.text))
        self.at = min(self.at + 1, len(self.text))
