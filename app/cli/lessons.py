"""`tourscape lessons`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.terminal import show, words
from solvers.text import InputError, Message, Text

HELP = Text("Check a folder of lessons against their runs.", "用实际运行来检查一个文件夹中的课程。")
FOLDER = Text("By default, the built-in lessons.", "默认为内置课程。")
NO_LESSONS = Text("“{name}” has no .md file.", "“{name}”中没有 .md 文件。")
SOUND = Text("{name}.md: all {count} claims hold.", "{name}.md：{count} 条断言全部成立。")
FAULTY = Text("{name}.md: {fault}", "{name}.md：{fault}")


def check_lessons(folder: Annotated[Path | None, typer.Argument(help=words(FOLDER))] = None) -> None:
    from app.lessons.folder import BUILT_IN, Folder, existing
    from app.lessons.source_lines import AT_LINE

    path = existing(folder or BUILT_IN)
    entries, sound = Folder(path).entries(), True
    if not entries:
        raise InputError(NO_LESSONS(name=folder))
    for name, entry in entries.items():
        steps = () if isinstance(entry, Message) else entry.steps
        faults = [entry] if isinstance(entry, Message) else list(entry.faults(path))
        remarks = [AT_LINE(line=step.line, cause=each) for step in steps for each in step.config.outdated]
        for said in (*remarks, *faults):
            show(FAULTY(name=name, fault=said))
        if not faults:
            show(SOUND(name=name, count=sum(len(step.claims) for step in steps)))
        sound = sound and not faults
    if not sound:
        raise typer.Exit(1)
