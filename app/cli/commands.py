"""The list of subcommands."""

import typer

from app.cli import compile, examples, experiment, inspect, lessons, publish, serve, solve, solvers
from app.cli.terminal import words
from solvers.text import Text

HELP = Text(
    "See optimisation happen. Without a command, start the app and open it in the browser.",
    "亲眼看到优化的过程。不带子命令时，启动应用并在浏览器中打开。",
)

commands = typer.Typer(
    help=words(HELP),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
commands.command("serve", help=words(serve.HELP))(serve.serve)
commands.command("solve", help=words(solve.HELP))(solve.solve)
commands.command("experiment", help=words(experiment.HELP))(experiment.experiment)
commands.command("inspect", help=words(inspect.HELP))(inspect.inspect)
commands.command("solvers", help=words(solvers.HELP))(solvers.list_solvers)
commands.command("examples", help=words(examples.HELP))(examples.examples)
commands.command("lessons", help=words(lessons.HELP))(lessons.check_lessons)
commands.command("publish", help=words(publish.HELP))(publish.publish)
commands.command("compile", help=words(compile.HELP))(compile.compile_kernels)


@commands.callback(invoke_without_command=True)
def serve_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        serve.serve()
