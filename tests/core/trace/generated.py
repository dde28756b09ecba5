"""Hypothesis strategies for trace files. Values come from small pools, so that events meet."""

import gzip
import json
from decimal import Decimal

from hypothesis import strategies as st

from tests.core.trace.reference.container import Number
from tests.core.trace.reference.reader import FLAGS

TEXTS = [
    *("a", "b", "", "前向 é😀", 'say "hi"', "back\\slash\\", "tab\t\n/", "},{", "]}", "null"),
    *('"},{"ph":"X","ts":1,"dur":1},{"', "long " * 14, "inf, nan"),
]
IDS = [1, "1", 2, 0, -1, "", "0x1", "main thread", 2**32 + 1, 2**64 + 1, 2**64 + 2, "1.50", None]
CATS = [None, "c", "python_function", "é,x", "Kernel", "python_function"]
# Events interact within a family, so a trace leans towards one.
FAMILIES = ["X", "BEX", "BE", "beSFn", "XXXstf", "sf", "CM", "XBEiIRCbenSFTpstfMNODPVvc(=?"]
ORIGINS = [0, 0, -4000, 61 * 10**9, 1_750_000_000_000_000_001]
ODD_TIMES = [
    *map(Number, ("0", "-0.0", "0.0005", "-0.0005", "0.00049999", "1e-9", "1E+2", "0e999", "1e16")),
    *map(Number, ("4611686018427387.9034", "4611686018427387.9035", "-4611686018427387.903")),
    *map(Number, ("NaN", "-Infinity", "1e400", "0.9999999999999999999999")),
    *("+1.5", ".5", "5.", "00000000000000000007", "soon", "", "1e", "0x10", None, True, [1], {}),
]
VALUES = [
    *(0, -8, 16.5, 0.1, 1e-7, 1e300, 2**64 + 1, "2", "-1.5e3", "busy", None, False, [], {}),
    *map(Number, ("0.30000000000000004", "123456789012345.6", "1e999", "NaN", "-Infinity")),
]
NESTED_EVENT = {"ph": "X", "name": "nested", "ts": 1, "dur": 1, "pid": 1, "tid": 1}
METADATA = ["process_name", "thread_name", "process_labels", "process_sort_index"]
METADATA += ["thread_sort_index"]
HEADER = {
    "displayTimeUnit": "ns",
    "schemaVersion": 1,
    "baseTimeNanoseconds": 1743000000000000001,
    "distributedInfo": {"backend": "nccl", "rank": 3},
    "deviceProperties": [],
    "otherData": {"traceEvents": ["]}", {"é": None}]},
    "with_stack": True,
}
SPACING = [("", ""), (" ", ""), (" ", " "), ("\r\n\t", "\n"), (" " * 40, "")]

tunings = st.fixed_dictionaries(
    {
        "chunk_bytes": st.sampled_from([257, 1, 7, 33, 64, 100, 1000, 1 << 16]),
        "bucket_bytes": st.sampled_from([1 << 20, 500, 1]),
        "memory_budget": st.sampled_from([1 << 30, 0]),
        "threads": st.integers(1, 3),
    }
)


class Author:
    """One producer's habits. Hypothesis seeds it: drawing every field would be too slow."""

    def __init__(self, random, family, events_in_lists):
        self.random, self.pick, self.family = random, random.choice, family
        self.origin, self.step = self.pick(ORIGINS), self.pick([1, 1000, 1250])
        self.span, self.spacing = self.pick([3, 8, 30]), self.pick(SPACING)
        self.names = self._few(TEXTS) + self.pick([[], [], ["SET_FLAG", "wait_event"]]) + [None]
        self.pids, self.tids, self.ids, self.cats = map(self._few, (IDS, IDS, IDS, CATS))
        self.nested = [NESTED_EVENT, {"x": {"y": NESTED_EVENT}}, [[1, "]"], []]]
        self.nested += [[NESTED_EVENT, NESTED_EVENT]] * events_in_lists

    def _few(self, pool):
        return self.random.sample(pool, self.pick([1, 1, 2, 3]))

    def chance(self, share):
        return self.random.random() < share

    def time(self, origin):
        if self.chance(0.04):
            return self.pick(ODD_TIMES)
        exact = Decimal(origin + self.step * self.random.randrange(self.span)).scaleb(-3)
        rounded = exact + Decimal(self.pick(["-0.0005", "0.00049", "0.0005"]))
        shift = self.random.randint(-4, 18)
        spellings = [f"{exact:f}", f"{exact.normalize():f}", f"{rounded:f}", f"{exact:E}"]
        text = self.pick([*spellings, f"{exact.scaleb(-shift):f}e{shift}"])
        return self.pick([str, Number])(text)

    def args(self, keys, values):
        return {key: self.pick(values) for key in self.random.sample(keys, self.pick([0, 1, 2, 3]))}

    def event(self):
        pick, ph = self.pick, self.pick(self.family)
        fields = {"ph": ph, "name": pick(self.names), "cat": pick(self.cats)}
        fields |= {"pid": pick(self.pids), "tid": pick(self.tids), "ts": self.time(self.origin)}
        if ph == "X" or self.chance(0.1):
            fields["dur"] = self.time(-self.step if self.chance(0.1) else 0)
        if ph == "M":
            fields["name"] = pick(METADATA)
            fields["args"] = self.args(["name", "labels", "sort_index"], [*TEXTS, -5, "10", None])
        elif ph == "C":
            fields["args"] = self.args(["value", "MB", "é\n"], VALUES + self.nested)
            fields["args"] |= {"acc_id": pick(self.ids)} if self.chance(0.3) else {}
        elif self.chance(0.4):
            args = self.args(["k", "name", "ts", 'é"'], VALUES[:-2] + TEXTS + self.nested)
            fields["args"] = args if self.chance(0.9) else pick([None, 3, "{", [1]])
        if ph in "beSFnstf" and self.chance(0.2):
            fields["id2"] = {pick(["local", "global"]): pick(self.ids) or 0}
        elif ph in "beSFnstf" or self.chance(0.5):
            fields["id"] = pick(self.ids)
        optional = {"scope": pick("xy"), "s": pick("tpg"), "tts": 5, "cname": "good"}
        fields |= {key: value for key, value in optional.items() if self.chance(0.15)}
        if self.chance(0.6) and ph == "f":
            fields["bp"] = "e"
        if ph in "XBE" and fields["name"] not in FLAGS and self.chance(0.3):
            fields["bind_id"] = pick(self.ids)
            fields |= {key: self.chance(0.7) for key in self._few(["flow_in", "flow_out"] * 2)}
        kept = [key for key in fields if fields[key] is not None or self.chance(0.3)]
        kept = [key for key in kept if not self.chance(0.01)]
        return {key: fields[key] for key in self.random.sample(kept, len(kept))}

    def write(self, value):
        after, before = self.spacing
        if isinstance(value, dict):
            items = (f"{self.write(k)}{before}:{after}{self.write(v)}" for k, v in value.items())
            return "{" + before + f"{before},{after}".join(items) + before + "}"
        if isinstance(value, list):
            return "[" + f",{after}".join(map(self.write, value)) + before + "]"
        if isinstance(value, Number):
            return str(value)
        return json.dumps(value, ensure_ascii=self.chance(0.5))

    def sound_event(self):
        fields = {"ph": "X", "name": self.pick(TEXTS[:7]), "pid": 1, "tid": 1, "ts": 5, "dur": 2}
        return self.write(fields | {"args": {"k": {"x": 1.5}}})

    def damage(self):
        """Broken text, then the event at which reading resumes."""
        event = self.sound_event().rstrip("} \n")
        cut = event[: self.random.randrange(1, len(event))]
        broken = self.pick(
            [cut, cut, cut, "#!garbage", "\0\0\0", event.replace(":", ";", 1) + "}}}"]
        )
        return broken + self.pick([",", ",\n"]) + self.sound_event()

    def wrap(self, shape, events):
        if shape == "lines":
            return self.pick(["\n", ",\n", "\r\n"]).join([self.sound_event(), *events])
        body = "".join(event + self.pick([",", ",\n", " , ", ",,"]) for event in events)
        body = self.pick(["[", "[\n", " [,"]) + self.pick([body, body.rstrip(", \n")])
        if shape != "object":
            return body + ("" if shape == "unterminated" else self.pick(["]", "\n]\n"]))
        keys = self.random.sample(list(HEADER), self.random.randrange(len(HEADER)))
        members = {key: HEADER[key] for key in keys}
        keys.insert(self.random.randint(0, len(keys)), "traceEvents")
        members["traceEvents"] = Number(body + "]")
        return self.write({key: members[key] for key in keys})


@st.composite
def files(draw, damaged=False, events_in_lists=True, least_events=1, most_events=40):
    """The bytes of a trace. In a cut file, events inside a list could pass for the file's own."""
    family = draw(st.sampled_from(FAMILIES))
    author = Author(draw(st.randoms(use_true_random=True)), family, events_in_lists)
    count = draw(st.integers(least_events, most_events))
    events = [author.write({} if author.chance(0.02) else author.event()) for _ in range(count)]
    for _ in range(draw(st.integers(1, 3)) if damaged else 0):
        events.insert(author.random.randint(0, len(events)), author.damage())
    shape = draw(st.sampled_from(["array", "object", "unterminated", "lines"]))
    return (draw(st.sampled_from(["", "\ufeff"])) + author.wrap(shape, events)).encode()


@st.composite
def packed(draw, data):
    """`data` as it is, or as one or more gzip members."""
    if draw(st.booleans()):
        return data
    cuts = sorted(draw(st.lists(st.integers(0, len(data)), max_size=3)))
    parts = zip([0, *cuts], [*cuts, len(data)], strict=True)
    return b"".join(gzip.compress(data[low:high], mtime=0) for low, high in parts)


@st.composite
def mutated(draw, data):
    random, data = draw(st.randoms(use_true_random=True)), bytearray(data)
    for _ in range(draw(st.integers(1, 6))):
        at, other = random.randint(0, len(data)), random.randint(0, len(data))
        signs = bytes(random.choices(b'{}[]",:\\-+.e0 \n\0\1\xff', k=random.choice([1, 1, 2])))
        inserted = random.choice([b"", signs, signs, random.randbytes(3), data[other : other + 50]])
        data[at : at + random.choice([0, 1, 1, 20])] = inserted
    return bytes(data)
