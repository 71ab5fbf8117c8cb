"""Markdown as people really write it."""

from yanli import outline


def kinds(text):
    return [(block.kind, block.text) for block in outline.walk(outline.blocks(text))]


def test_a_block_knows_its_headings_lines_and_tick():
    text = "---\ntags: a\n---\n# Shed\n<!-- a\nb -->\n## Jobs\n- [x] Paint\n  - two coats\n"
    item = list(outline.blocks(text))[-1]
    assert (item.text, item.is_ticked, item.start, item.headings) == ("Paint", True, 7, ((1, "Shed"), (2, "Jobs")))
    assert [child.text for child in item.children] == ["two coats"]


def test_a_ragged_table_loses_no_cell():
    found = outline.blocks("| Job |\n|--|--|\n| Paint | May | Wren |\n\n| Roof |\nThat is all")
    assert [block.cells for block in found if block.kind == "row"] == [["Paint", "May", "Wren"], ["Roof"]]


def test_a_long_text_is_parsed_as_a_short_one():
    code = "\n".join(["- a"] * 2500)
    assert kinds("- one\n  two\n" * 1501 + f"```\n{code}\n```\nend") == [
        *[("item", "one\ntwo")] * 1501,
        ("code", code),
        ("paragraph", "end"),
    ]


def test_prose_is_what_the_text_itself_says():
    text = "## Done\n> not mine\nFixed `__init__.py`, **结果：**好\n```\nrm x\n```\n2. See [this](https://example.com)"
    assert outline.prose(text) == "Done\nFixed __init__.py, 结果：好\nSee this (https://example.com)"
