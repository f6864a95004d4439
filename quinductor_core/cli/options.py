"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Sources = Annotated[
    list[str] | None,
    Argument(
        metavar="[PATH|-]...",
        help="Text, Markdown, HTML, office, PDF, EPUB, JSON Lines or CSV files, or folders of them. "
        "With none, or -, read standard input.",
    ),
]
LanguageCode = Annotated[str | None, Option("--lang", metavar="CODE", help="The language. See `quinductor pack list`.")]
DetectedLanguage = Annotated[
    str | None, Option("--lang", metavar="CODE", help="The language, which is otherwise detected for each document.")
]
Section = Annotated[str | None, Option(metavar="TITLE", help="Take only what lies under this heading.")]
Pages = Annotated[str | None, Option(metavar="LIST", help="Take only these pages or slides, such as 12-18 or 3,5-7.")]
ParserName = Annotated[str | None, Option("--parser", metavar="NAME", help="The parser, if not the pack's own.")]
ParserModel = Annotated[
    Path | None, Option("--parser-model", metavar="PATH", help="The parser's model file or folder.")
]
Device = Annotated[
    str | None, Option("--device", metavar="NAME", help="Where the parser runs: cpu, cuda, cuda:N, mps.")
]
ModelFolder = Annotated[Path | None, Option("--model", metavar="DIR", help="A model folder, instead of the pack's.")]
MethodName = Annotated[
    str | None, Option("--method", metavar="NAME", help="clause or paper, if not the pack's default.")
]
MinScore = Annotated[float | None, Option(min=0, max=1, metavar="X", help="Drop items that score less.")]
Length = Annotated[
    int | None, Option("--max", min=1, metavar="N", help="The best quiz of at most N items, for each document.")
]
Types = Annotated[
    str | None,
    Option(
        metavar="LIST",
        help="The kinds of item, with commas: question (the default), gap, truefalse, term, matching, ordering, "
        "a plugin's, or mixed.",
    ),
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", min=1, metavar="N", help="Work in N processes. The result is the same.")
]
OutputFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="NAME",
        help="text, jsonl, quiz, html, docx, practice, gift, moodle, qti, h5p, kahoot, quizlet, anki, csv, squad, "
        "squad-lines, parquet or a plugin's. Default: by --output's extension, or text.",
    ),
]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="The quiz's name, if not its source's.")]
NoPassage = Annotated[bool, Option("--no-passage", help="Leave the passage out of a quiz.")]
OutputFolder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a model that is already there.")]
