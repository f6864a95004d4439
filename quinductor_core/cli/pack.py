"""`quinductor pack`."""

from typer import Typer

app = Typer(help="Work with language packs.", no_args_is_help=True)


@app.command("list")
def list_packs() -> None:
    """List the installed language packs."""
    from quinductor_core.plugins import registry

    rows = [("code", "language", "parser", "methods")]
    for pack in registry().languages():
        default = pack.manifest.default_method
        methods = ", ".join(f"{name} (default)" if name == default else name for name in pack.models)
        rows.append((pack.code, pack.name, pack.manifest.parser.name, methods or "none"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
