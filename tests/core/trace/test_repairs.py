"""Events that are not valid JSON, as Kineto and Python writers make them."""

from decimal import Decimal

import pytest

from lanescope.core.trace.details import slice_args
from tests.core.trace.contents import counters_of, names_of, slices_of

NEXT = b'{"ph": "X", "name": "next", "pid": 1, "tid": 1, "ts": 9, "dur": 1}'


@pytest.fixture(params=[24, 1 << 16])
def repaired(index, request):
    """The name and args of one event, which must cost neither a notice nor its neighbour."""

    def read(name, args=b"{}"):
        first = b'{"ph": "X", "name": "%b", "pid": 1, "tid": 1, "ts": 1, "dur": 1, "args": %b}'
        trace = index(b"[%b,\n%b]" % (first % (name, args), NEXT), chunk_bytes=request.param)
        mended, following = slices_of(trace)
        assert (following.name, trace.manifest.notices) == ("next", {})
        return mended.name, slice_args(trace, mended.id)

    return read


TEXTS = [
    (b"bad \xff\xc3 bytes", "bad \ufffd\ufffd bytes"),
    (b"raw\nline\t\x01", "raw\nline\t\x01"),
    (rb"\u524d\ud83d\ude00 \ud83d\/", "前😀 \ufffd/"),
    (rb"C:\Users\new\train.py(3): f", r"C:\Users\new\train.py(3): f"),
    (rb"\\server\share\users", r"\\server\share\users"),
    (b"C:\\Users\\me\\", "C:\\Users\\me\\"),
    (b"C:\\temp\\", "C:\\temp\\"),
    (b"C:\\", "C:\\"),
]


@pytest.mark.parametrize(("raw", "text"), TEXTS)
def test_text_in_a_name(repaired, raw, text):
    assert repaired(raw) == (text, {})


@pytest.mark.parametrize(("raw", "text"), TEXTS)
def test_text_in_args(repaired, raw, text):
    args = b'{"first": "%b", "list": ["%b"], "last": "%b"}' % (raw, raw, raw)
    assert repaired(b"a", args) == ("a", {"first": text, "list": [text], "last": text})


def test_a_path_beside_escaped_quotes(repaired):
    args = rb'{"said": "a\", b", "folder": "C:\Users\"}'
    assert repaired(b"a", args) == ("a", {"said": 'a", b', "folder": "C:\\Users\\"})


@pytest.mark.parametrize(
    "name",
    [
        'getattr(x, "y")',
        '"',
        '{"mode": "fast", "name": "x"}',
        'f("a", "b")(1): <module>',
        r'C:\Users\f("a")',
        'x" ' + "long " * 1000,
    ],
    ids=lambda name: name[:30],
)
def test_bare_quotes_in_a_name(repaired, name):
    assert repaired(name.encode(), b'{"id": 2}') == (name, {"id": 2})


def test_many_repairs_in_one_chunk(index):
    broken = b'{"ph": "X", "name": "f("%d")", "pid": 1, "ts": %d, "dur": 1}'
    trace = index(b"[%b]" % b",".join(broken % (n, n) for n in range(300)), chunk_bytes=4096)
    assert names_of(trace) == [f'f("{n}")' for n in range(300)]


def test_bare_words_in_args(repaired):
    args = b'{"a": inf, "b": -nan, "c": [NaN, +Infinity], "text": "inf, nan", "n": 0.10}'
    expected = {"a": "inf", "b": "-nan", "c": ["NaN", "+Infinity"], "text": "inf, nan"}
    assert repaired(b"nan", args) == ("nan", expected | {"n": Decimal("0.10")})


def test_args_that_the_scanner_accepts_can_be_shown(repaired):
    args = b'{,"a"\x01: [1,,2,], "b": -true, "c": 1e99999999999999999999, "d": +01.,}'
    expected = {"a": [1, 2], "b": "-true", "c": "1e99999999999999999999", "d": 1}
    assert repaired(b"a", args) == ("a", expected)


def test_bare_words_as_times_and_samples(index):
    events = [
        b'{"ph": "X", "name": "a", "ts": nan, "dur": 1}',
        b'{"ph": "X", "name": "b", "ts": 1, "dur": -inf}',
        b'{"ph": "C", "name": "loss", "ts": 2, "args": {"bad": inf, "good": 0.5}}',
    ]
    trace = index(b"[%b]" % b",".join(events))
    assert (trace.manifest.slices, trace.manifest.notices) == (0, {"skipped_event": 2})
    assert counters_of(trace) == {("0", "loss", None, "good", None): [(2000, 0.5)]}
