"""`quinductor pack`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from quinductor_core.cli import options
from quinductor_core.cli.console import progress_bar, say
from quinductor_core.errors import QuinductorError

pack_commands = Typer(help="List, install, write, build and check language packs.", no_args_is_help=True)


@pack_commands.command("list")
def list_packs() -> None:
    """List the installed language packs."""
    from quinductor_core.plugins import registry

    rows = [("code", "language", "parser", "methods")]
    for pack in registry().languages():
        default = pack.manifest.default_method
        methods = ", ".join(f"{name} (default)" if name == default else name for name in pack.models)
        name = pack.name + " (experimental)" * pack.manifest.experimental
        rows.append((pack.code, name, pack.manifest.parser.name, methods or "none"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


@pack_commands.command("install")
def install_packs(
    languages: Annotated[list[str], Argument(metavar="CODE...", help="The languages' codes, such as sv.")],
    source: Annotated[
        str | None,
        Option("--from", metavar="FOLDER|URL", help="A clone or a git URL. By default where Quinductor came from."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the pip command, and do not run it.")] = False,
) -> None:
    """Install language packs, with a pip command that is shown."""
    from quinductor_core.installing import as_typed
    from quinductor_core.packs.installation import pack_code, pip_command, run_installer
    from quinductor_core.plugins import registry

    codes = list(dict.fromkeys(pack_code(language, source) for language in languages))
    included = registry().language(None)
    if included.code in codes:
        codes.remove(included.code)
        say(f"The {included.name} pack comes with Quinductor, and is installed already.")
    if not codes:
        return
    command = pip_command(codes, source)
    if dry_run:
        print(as_typed(command))
        return
    say(f"Running: {as_typed(command)}")
    run_installer(command, codes)
    print(f"Installed: {', '.join(codes)}. If `quinductor serve` is running, restart it.")


@pack_commands.command()
def new(
    code: Annotated[str, Argument(help="The language's code, such as it or pt-br.")],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="The language's name in English.")] = None,
    examples: Annotated[Path | None, Option(metavar="FILE", help="Your context, question and answer rows.")] = None,
    text: Annotated[Path | None, Option(metavar="FILE", help="A page or more of plain text in the language.")] = None,
    parser: Annotated[
        str | None, Option(metavar="NAME", help="By default builtin, with --text or for a language that it knows.")
    ] = None,
    parser_model: Annotated[Path | None, Option(metavar="PATH", help="A parser model for the pack to carry.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="The folder to write. By default quinductor-CODE.")
    ] = None,
) -> None:
    """Write the source folder of a new pack."""
    from quinductor_core.authoring.scaffolding import scaffold

    folder = output or Path(f"quinductor-{code}")
    chosen = scaffold(code, folder, name, parser, parser_model, examples, text)
    print(f"Wrote {folder}, with the parser '{chosen}'.")
    if chosen != "builtin" and not parser:
        say("With --text and a page of the language, the pack would use the built-in parser and need no other.")
    first = "" if examples else "put your examples in its seeds.csv, and "
    say(f"Next, {first}run: quinductor pack build {folder}")


@pack_commands.command("build")
def build_pack(
    folder: Annotated[Path, Argument(help="The folder that holds recipe.toml.")] = Path(),
    data: Annotated[Path | None, Option(metavar="DIR", help="Where else to look for the recipe's files.")] = None,
    method: Annotated[str | None, Option(metavar="NAME", help="Build only this method's model.")] = None,
    only_options: Annotated[bool, Option("--options", help="Build only the stock of wrong options.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Induce a pack's models from its recipe, and derive its stock of options."""
    from quinductor_core.authoring.building import advise, build, build_options, learn_language
    from quinductor_core.authoring.project import read_recipe

    if method or not only_options:
        learn_language(folder, data, say)
        with progress_bar("Parsing the examples") as progress:
            reports = build(folder, data, method, progress, jobs)
        for name, report in reports.items():
            print(f"{name}: {report}")
    if only_options or (method is None and read_recipe(folder).options):
        with progress_bar("Parsing the texts for options") as progress:
            stocked = build_options(folder, data, progress)
        print(f"options: {stocked}")
    if not only_options and method in (None, "clause"):
        for line in advise(folder, data):
            print(line)


@pack_commands.command()
def check(
    pack: Annotated[str, Argument(metavar="[FOLDER|CODE]", help="A pack's folder, or an installed pack's code.")] = ".",
) -> None:
    """Run the conformance suite on a pack."""
    from quinductor_core.authoring.checking import suite_for

    suite = suite_for(pack)
    failed = []
    for name in suite.checks:
        problems = suite.problems(name)
        print(f"{'FAILED' if problems else 'ok':6}  {name}", *(f"        {one}" for one in problems), sep="\n")
        failed += [name] * bool(problems)
    for note in suite.to_translate():
        print(f"{'to do':6}  {note}")
    if failed:
        raise QuinductorError(f"The pack fails {len(failed)} of {len(suite.checks)} checks. Mend what they list.")
