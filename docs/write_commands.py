"""Writes commands.md from the command line itself: `python docs/write_commands.py`."""

from collections import defaultdict
from pathlib import Path

from typer.main import get_command

from auctor.cli import application

PAGE = Path(__file__).with_name("commands.md")
INTRODUCTION = """# Commands

Results go to stdout; progress, warnings and errors to stderr. Bad input exits with 2 and one
message. In Python, each flag is a keyword: `--closed-set` is `closed_set=True`.
`python docs/write_commands.py` writes this page.
"""


def row(flag):
    default = "" if flag.default is None or isinstance(flag.default, bool) else flag.default
    names = ", ".join(f"`{name}`" for name in (*flag.opts, *flag.secondary_opts))
    explanation = " ".join((flag.help or "").split()).replace("|", "\\|")
    return f"| {names} | {default} | {explanation} |"


def table(rows):
    return "\n".join(["| Flag | Default | Meaning |", "|---|---|---|", *rows]) + "\n"


def page():
    commands = get_command(application()).commands
    users = defaultdict(list)
    for name, command in commands.items():
        for flag in command.params:
            if flag.opts[0].startswith("--"):
                users[flag.rich_help_panel or "", row(flag)].append(name)
    parts = [INTRODUCTION]
    for name, command in commands.items():
        arguments = [
            f" {one.name.upper()}" if one.required else f" [{one.name.upper()}]"
            for one in command.params
            if not one.opts[0].startswith("--")
        ]
        parts += [
            f"## `auctor {name}{''.join(arguments)}`\n",
            " ".join(command.help.split()) + "\n",
        ]
        if own := [text for (_, text), names in users.items() if names == [name]]:
            parts.append(table(own))
    groups = defaultdict(list)
    for (heading, text), names in users.items():
        if len(names) > 1:
            groups[heading or "General", ", ".join(names)].append(text)
    parts.append("## Flags that commands share\n")
    for (heading, names), rows in sorted(groups.items()):
        parts += [f"### {heading}: {names}\n", table(rows)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
