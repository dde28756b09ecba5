import random

from tests.traces import index_here, write_trace


def test_values_are_the_nearest_float_to_their_text(tmp_path):
    chance = random.Random(0)
    texts = [repr(chance.random() * 10 ** chance.randint(-5, 17)) for _ in range(20_000)]
    for _ in range(20_000):
        digits = str(chance.randrange(10 ** chance.randint(1, 20))).zfill(chance.randint(1, 26))
        point = chance.randint(1, len(digits))
        texts.append(f"{chance.choice(['', '-'])}{digits[:point]}.{digits[point:]}0")
    # Exactly half way between two floats, and just beside that.
    texts += [f"{2**53 + n}{tail}" for n in range(9) for tail in ("", ".0", ".01")]
    texts += [f"{2**52 + n}.5" for n in range(9)]
    events = (f'{{"ph":"C","ts":{ts},"args":{{"v":"{text}"}}}}' for ts, text in enumerate(texts))
    trace = index_here(write_trace(tmp_path, f"[{','.join(events)}]".encode()))
    assert trace.columns.sample_value.tolist() == list(map(float, texts))
