"""`quinductor survey`."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream, progress_bar, say
from quinductor_core.cli.reports import DATA_HELP
from quinductor_core.errors import UsageError


def survey_command(
    data: Annotated[list[Path], Argument(help=DATA_HELP)],
    lang: options.LanguageCode = None,
    method: options.MethodName = None,
    model: options.ModelFolder = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    size: Annotated[int, Option(min=1, metavar="N", help="Sentences to draw. Each gives two pairs to rate.")] = 50,
    seed: Annotated[int, Option(metavar="N", help="Another seed draws another sample.")] = 0,
    key: Annotated[Path | None, Option(metavar="FILE", help="Write the items and their kinds as JSON Lines.")] = None,
    output: options.OutputFile = None,
) -> None:
    """Write a blind HTML questionnaire of generated and gold pairs."""
    from quinductor_core.evaluation.runs import ask
    from quinductor_core.evaluation.survey import questionnaire, sample_items
    from quinductor_core.evaluation.wording import read_wording
    from quinductor_core.packs.lookup import pack_and_settings
    from quinductor_core.pipeline import Pipeline

    if key and output and key.resolve() == output.resolve():
        raise UsageError(f"--key and --output are both {key}. Give them different files.")
    pack, settings = pack_and_settings(
        lang, method=method, model=model, parser=parser, parser_model=parser_model, device=device
    )
    wording = read_wording(pack)
    with output_stream(output, data) as page, output_stream(key, data) if key else nullcontext() as listing:
        pipeline = Pipeline(pack, settings)
        with progress_bar("Generating") as progress:
            items = sample_items(ask(pipeline, data, progress), size, seed, pack.manifest.punctuation)
        page.write(questionnaire(items, pack, wording))
        if listing:
            listing.writelines(json.dumps(item._asdict(), ensure_ascii=False) + "\n" for item in items)
    say(f"{len(items)} pairs to rate. Send the page to each judge, and give their files to `quinductor agreement`.")
