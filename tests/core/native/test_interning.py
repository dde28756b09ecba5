from lanescope.core.native.interning import Pool


def test_strings_are_numbered_in_order_of_first_appearance():
    strings = [b"", b"a", b"a\0", b"12345678", b"123456789", b"12345678x", "前".encode()]
    pool = Pool()
    assert pool.add_all(strings + strings[::-1]).tolist() == [*range(7), *range(6, -1, -1)]
    assert (len(pool), pool.text.tobytes()) == (7, b"".join(strings))


def test_numbers_survive_growth():
    strings, pool = [b"kernel_%020d" % number for number in range(20_000)], Pool()
    for end in (10, 1500, 20_000):
        assert pool.add_all(strings[:end]).tolist() == list(range(end))
    assert (pool.add(strings[7]), pool.get(19_999)) == (7, strings[-1])
