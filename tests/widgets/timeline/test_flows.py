from lanescope.widgets.multi_select import MultiSelect
from tests.ascend import CANN, HARDWARE, OUTPUT, PYTHON, hardware, process, task
from tests.traces import complete, event, flow, write_trace


def arrow(cat, start, pid, end):
    return [
        event("s", cat, start, pid, id=start, cat=cat),
        event("f", cat, end, HARDWARE, 2, id=start, cat=cat, bp="e"),
    ]


LAUNCHES = [
    *process(PYTHON, "Python", "CPU"),
    *process(CANN, "CANN", "CPU"),
    *hardware(),
    complete("aten::mm", 0, 90, pid=PYTHON, cat="cpu_op", args={"Call stack": "a.py(1): f"}),
    complete("aten::add", 500, 90, pid=PYTHON, cat="cpu_op"),
    complete("Node@launch", 100, 50, pid=CANN),
    task("MatMul", 300, 100),
    task("Add", 700, 100),
    task("Replayed", 900, 100),
    *arrow("async_npu", 0, PYTHON, 300),
    *arrow("async_npu", 500, PYTHON, 700),
    *arrow("HostToDevice", 100, CANN, 300),
]


def arrows(user):
    return len(user.canvas.next_frame().arrows)


def open_categories(user):
    user.click(user.timeline.buttons["flows"])
    return user.popup.findChild(MultiSelect)


def test_ticked_categories_are_drawn_and_a_lock_confines_them(user):
    user.open(LAUNCHES)
    categories = open_categories(user)
    assert [item.text() for item in categories.items] == ["HostToDevice", "async_npu"]
    user.click_row(categories.list, "async_npu")
    assert arrows(user) == 2
    user.click(categories.all_button)
    assert arrows(user) == 3
    user.press("Esc")
    user.drag(user.at(650, "Stream 2"), user.at(850, "Stream 2"))
    user.choose(user.right_click(user.at(660, "Stream 2")), "lock")
    assert arrows(user) == 1
    user.click(open_categories(user).none_button)
    assert arrows(user) == 0
    user.press("Esc")


def test_more_than_ten_categories_bring_a_warning(user):
    flows = [each for n in range(11) for each in flow(n, n, n + 1, cat=f"kind {n}")]
    user.open([complete("a", 0, 20), complete("b", 0, 20, tid=2), *flows])
    categories = open_categories(user)
    user.click(categories.all_button)
    assert (arrows(user), "more than 10" in categories.note.text()) == (11, True)
    user.click_row(categories.list, "kind 0")
    assert (arrows(user), "more than 10" in categories.note.text()) == (10, False)
    user.press("Esc")


def test_a_selected_flow_survives_one_collapsed_end_but_not_two(user):
    user.open(LAUNCHES)
    user.select("Add")
    counts = [arrows(user)]
    for title in ("Python", "Ascend Hardware"):
        user.click(user.timeline.headers, user.header_of(title))
        counts.append(arrows(user))
    assert counts == [1, 1, 0]
    user.press("[")
    assert user.selected == "aten::add"
    assert not user.node("Python").collapsed
    user.press("]", 2)
    assert (user.selected, arrows(user)) == ("Add", 1)


def test_the_menu_jumps_to_a_linked_slice(user):
    def links(name):
        menu = user.slice_menu(name)
        user.settle()
        return user.choose(menu, "Jump to Linked Slice")

    user.open(LAUNCHES)
    user.choose(user.lane_menu("CANN"), "hide")
    menu = links("MatMul")
    texts = {action.text().strip() for action in menu.actions()}
    assert texts == {"From", "aten::mm(async_npu)", "Node@launch(HostToDevice)"}
    user.choose(menu, "Node@launch(HostToDevice)")
    assert (user.selected, "CANN" in user.titles()) == ("Node@launch", True)
    menu = links("Node@launch")
    assert menu.actions()[0].text() == "To"
    user.choose(menu, "MatMul(HostToDevice)")
    assert user.selected == "MatMul"


def test_a_kernel_shows_its_launch_and_tensors(user):
    table = "Name,Start Time(us),Duration(us),Input Shapes,Input Data Types\n"
    table += 'MatMul,300.000,100,"3,4;4,5",FLOAT;FLOAT'
    write_trace(user.folder, table.encode(), f"a_ascend_pt/{OUTPUT}/kernel_details.csv")
    user.write(LAUNCHES, f"a_ascend_pt/{OUTPUT}/trace_view.json")
    user.drop(user.folder / "a_ascend_pt")
    user.select("MatMul")
    for line in (
        "Operator\naten::mm\nLaunch call\nNode@launch\nLaunch delay\n200 µs",
        "Python stack\na.py(1): f",
        "Input Shapes\n3,4; 4,5\nInput Data Types\nFLOAT; FLOAT\nInput Formats\nN/A",
    ):
        assert line in user.detail
    user.click_link("aten::mm")
    assert user.selected == "aten::mm"
    user.select("Replayed")
    assert "No flow leads here" in user.detail
