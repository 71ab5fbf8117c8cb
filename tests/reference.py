"""Writes the manual's command reference from the command line itself: `python -m tests.reference`."""

from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import typer

from yanli.cli import main
from yanli.wording import table

DOCS = Path(__file__).parents[1] / "docs"
# Most commands take these, so each is explained once.
COMMON = ("--workspace", "--json", "--yes")

ENGLISH = {
    "file": "commands.md",
    "opening": """# Commands

[中文](commands.zh-CN.md)

`yanli COMMAND --help` prints the same as this page. A command exits with 0 if all went well, with 2 if it was \
mistyped, and otherwise with 1. `doctor`, `audit` and `vet` also exit with 1 when they find something. With `--json`, \
an error is printed as [the protocol's](protocol.md#errors) is.""",
    "commands": "| Command | What it does |",
    "options": "| Argument or option | Meaning |",
    "common": "## Common options",
    "required": "Required.",
    "default": "Default: `{}`.",
    "also": "Common options: {}.",
    "example": "Example: `{}`",
    "comma": ", ",
    "space": " ",
}
CHINESE = {
    "file": "commands.zh-CN.md",
    "opening": """# 命令

[English](commands.md)

`yanli COMMAND --help` 显示的内容与本页相同。命令成功时退出码为 0，写法有误为 2，其他错误为 1。\
`doctor`、`audit` 和 `vet` 查出问题时，退出码也是 1。加上 `--json` 后，错误按[协议](protocol.md#errors)的格式输出。""",
    "commands": "| 命令 | 作用 |",
    "options": "| 参数或选项 | 含义 |",
    "common": "## 通用选项",
    "required": "必填。",
    "default": "默认为 `{}`。",
    "also": "通用选项：{}。",
    "example": "示例：`{}`",
    "comma": "、",
    "space": "",
}


def pages():
    """Each file, with the text that it should have."""
    return {DOCS / ENGLISH["file"]: _page(ENGLISH), DOCS / CHINESE["file"]: _page(CHINESE | table("help"))}


def _page(words):
    top = typer.main.get_command(main.build())
    commands = dict(_commands(top, "yanli"))
    index = [f"| [`{name}`](#{name.replace(' ', '-')}) | {_summary(each, words)} |" for name, each in commands.items()]
    common = {each.opts[0]: _row(command, each, words) for command in commands.values() for each in _shown(command)}
    parts = [
        "<!-- Written by `python -m tests.reference`. Change the help in src/yanli/cli/ and data/help.toml. -->",
        words["opening"],
        _table(words["commands"], index),
        words["common"],
        _table(words["options"], [common[flag] for flag in COMMON]),
        "## yanli",
        _table(words["options"], [_row(top, each, words) for each in top.params]),
    ]
    for name, command in commands.items():
        parts += _section(name, command, words)
    return "\n\n".join(parts) + "\n"


def _commands(group, prefix):
    for name, command in getattr(group, "commands", {}).items():
        if not command.hidden:
            yield f"{prefix} {name}", command
            yield from _commands(command, f"{prefix} {name}")


def _section(name, command, words):
    own = [each for each in _shown(command) if each.opts[0] not in COMMON]
    common = [f"`{each.opts[0]}`" for each in _shown(command) if each.opts[0] in COMMON]
    also = [words["also"].format(words["comma"].join(common))] if common else []
    example = words["example"].format(command.help.partition(" Example: ")[2].strip())
    rows = [_table(words["options"], [_row(command, each, words) for each in own])] if own else []
    return [f"## {name}", _summary(command, words), *rows, words["space"].join([*also, example])]


def _summary(command, words):
    summary = command.help.partition(" Example: ")[0]
    return words.get(summary, summary)


def _shown(command):
    return [each for each in command.params if not each.hidden]


def _table(head, rows):
    return "\n".join([head, "|---|---|", *rows])


def _row(command, parameter, words):
    meaning = [words.get(parameter.help, parameter.help)]
    if parameter.required:
        meaning.append(words["required"])
    elif parameter.default:
        meaning.append(words["default"].format(parameter.opts[0] if parameter.default is True else parameter.default))
    typed = _as_typed(command, parameter).replace("|", "\\|")
    return f"| `{typed}` | {words['space'].join(meaning)} |"


def _as_typed(command, parameter):
    kind = get_type_hints(command.callback).get(parameter.name)
    while get_args(kind):  # as in `list[Host] | None`
        kind = get_args(kind)[0]
    choices = "|".join(kind) if isinstance(kind, type) and issubclass(kind, Enum) else ""
    value = choices or parameter.metavar or ("N" if kind is int else parameter.name.upper())
    if parameter.param_type_name == "argument":
        return value + "..." * (parameter.nargs == -1)
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {value}"


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8", newline="\n")
