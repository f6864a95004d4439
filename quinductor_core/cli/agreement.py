"""`quinductor agreement`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli.console import output_stream, say
from quinductor_core.cli.reports import ReportFormat, ReportStyle, as_json
from quinductor_core.errors import UsageError


def agreement_command(
    files: Annotated[
        list[Path], Argument(metavar="RATINGS.csv...", help="The judges' ratings, in one file or several.")
    ],
    plot: Annotated[Path | None, Option(metavar="FILE.svg", help="Draw the median-by-mode histograms.")] = None,
    format_: ReportFormat = ReportStyle.TEXT,
) -> None:
    """Summarise judges' ratings, and how far the judges agree."""
    from quinductor_core.evaluation.agreement import missing_ratings, summarise
    from quinductor_core.evaluation.histograms import draw_histograms
    from quinductor_core.evaluation.printing import agreement_text
    from quinductor_core.evaluation.ratings import read_ratings

    if plot and plot.suffix.lower() != ".svg":
        raise UsageError(f"The picture is an SVG. Give --plot a name that ends in .svg, not {plot.name}.")
    ratings = read_ratings(files)
    summary = summarise(ratings)
    if summary["judges"] == 1:
        say("Warning: kappa and gamma need two judges. Name all the judges' files together.")
    for judge, count in missing_ratings(ratings).items():
        say(f"Warning: the judge '{judge}' has left {count} scores out. The figures use the scores that exist.")
    if plot:
        with output_stream(plot, files) as picture:
            picture.write(draw_histograms(summary))
    print(as_json(summary) if format_ == ReportStyle.JSON else agreement_text(summary))
