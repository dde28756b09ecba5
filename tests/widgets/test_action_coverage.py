from pathlib import Path

from lanescope.widgets.timeline.commands.menus import MENU_BAR


def test_some_test_names_each_timeline_command_and_presses_each_key(user):
    """A reminder for new commands. It cannot tell whether the test checks anything."""
    files = Path(__file__).parents[1].rglob("test_*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    in_menus = {name for names in MENU_BAR.values() for name in names}
    wanted = [
        text
        for record in user.window.action_table.records.values()
        for text in record.keys or {record.id} & in_menus
    ]
    assert [text for text in wanted if f'"{text}"' not in source] == []
