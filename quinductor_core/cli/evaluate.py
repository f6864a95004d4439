"""`quinductor evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import progress_bar, say
from quinductor_core.cli.reports import DATA_HELP, ReportFormat, ReportStyle, as_json
from quinductor_core.errors import UsageError


def evaluate_command(
    data: Annotated[list[Path], Argument(help=f"{DATA_HELP} With --hypothesis, the reference files.")],
    lang: options.LanguageCode = None,
    method: options.MethodName = None,
    model: options.ModelFolder = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    min_score: options.MinScore = None,
    hypothesis: Annotated[
        Path | None, Option(metavar="FILE", help="Score these tokenised questions, one a line, and generate none.")
    ] = None,
    meteor: Annotated[
        str | None,
        Option(metavar="LANGUAGE|off", help="METEOR's language, if not the one that the papers' rule gives."),
    ] = None,
    write_files: Annotated[
        Path | None, Option(metavar="DIR", help="Write the hypothesis and reference files to this new folder.")
    ] = None,
    format_: ReportFormat = ReportStyle.TEXT,
) -> None:
    """Score generated questions against a data set's own."""
    from quinductor_core import config
    from quinductor_core.evaluation import line_files, scoring
    from quinductor_core.evaluation.meteor import running_meteor
    from quinductor_core.evaluation.printing import scores_text
    from quinductor_core.evaluation.runs import ask
    from quinductor_core.packs.lookup import pack_and_settings
    from quinductor_core.pipeline import Pipeline

    chosen = {"method": method, "model": model, "parser": parser, "parser_model": parser_model, "device": device}
    if hypothesis:
        for name, value in (chosen | {"min_score": min_score, "write_files": write_files}).items():
            if value is not None:
                raise UsageError(f"--hypothesis generates nothing. Leave out --{name.replace('_', '-')}.")
        # Files are scored in any language, whether or not its pack is installed.
        with running_meteor(config.resolve(lang)[0] or pack_and_settings(None)[0].code, meteor) as scorer:
            result = scoring.score_files(hypothesis, data, scorer)
    else:
        if write_files:
            line_files.check_folder(write_files)
        pipeline = Pipeline(*pack_and_settings(lang, min_score=min_score, **chosen))
        with running_meteor(pipeline.pack.code, meteor) as scorer:
            with progress_bar("Generating") as progress:
                run = ask(pipeline, data, progress)
            result = scoring.score_run(pipeline, run, scorer)
        if not run.asked:
            say(f"No sentence got a question. The data should be in {pipeline.pack.name}; --lang sets the language.")
    print(as_json(result) if format_ == ReportStyle.JSON else scores_text(result))
    if write_files:
        line_files.write_segments(write_files, [scoring.segment(one, pipeline.text_parser) for one in run.asked])
