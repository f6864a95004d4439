"""The `quinductor` command: its subcommands, and how failures reach the user."""

import io
import logging
import os
import sys
from functools import lru_cache
from typing import Annotated

from typer import Exit, Option, Typer

from quinductor_core import __version__
from quinductor_core.batch.workers.collector import collect_seldom
from quinductor_core.cli.agreement import agreement_command
from quinductor_core.cli.console import say
from quinductor_core.cli.evaluate import evaluate_command
from quinductor_core.cli.explain import explain_command
from quinductor_core.cli.export import export_command
from quinductor_core.cli.generate import generate_command
from quinductor_core.cli.import_model import import_model_command
from quinductor_core.cli.induce import induce_command
from quinductor_core.cli.pack import pack_commands
from quinductor_core.cli.parse import parse_command
from quinductor_core.cli.serve import serve_command
from quinductor_core.cli.survey import survey_command
from quinductor_core.errors import QuinductorError, UsageError

app = Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command("generate")(generate_command)
app.command("export")(export_command)
app.command("serve")(serve_command)
app.command("explain")(explain_command)
app.command("parse")(parse_command)
app.command("induce")(induce_command)
app.command("evaluate")(evaluate_command)
app.command("survey")(survey_command)
app.command("agreement")(agreement_command)
app.command("import")(import_model_command)
app.add_typer(pack_commands, name="pack")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"quinductor {__version__}")
        raise Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """Reading-comprehension questions and answers from text."""


class _Warnings(logging.Handler):
    """Prints a warning unless it is among the last thousand distinct ones. Each record of a corpus may have its own."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._say_once = lru_cache(maxsize=1000)(say)

    def emit(self, record: logging.LogRecord) -> None:
        self._say_once(f"Warning: {record.getMessage()}")


def run(application: Typer, name: str, arguments: list[str] | None = None) -> None:
    """Run a command line, turning what a user can cause into a message and an exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    for package in ("quinductor_core", "quinductor_adapters"):
        logging.getLogger(package).handlers = [_Warnings()]
    try:
        try:
            application(arguments, prog_name=name)
        finally:
            sys.stdout.flush()
    except QuinductorError as error:
        say(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            say(f"Error: {error}. Check the path, its permissions and the free space.")
        # What is still buffered cannot be written, and Python would try again, noisily, on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def main(arguments: list[str] | None = None) -> None:
    """Run `quinductor`. Given `arguments`, it is a guest in another program, and leaves the interpreter as it is."""
    if arguments is None:
        collect_seldom()
    run(app, "quinductor", arguments)
