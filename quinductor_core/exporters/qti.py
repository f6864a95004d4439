"""QTI 1.2, packaged as Canvas imports it."""

from typing import BinaryIO

from quinductor_core.exporters.entries import entries, stable_name, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import rendered


class Qti(CoreExporter):
    """A zip of a manifest and one assessment."""

    extensions = (".zip",)
    media_type = "application/zip"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the same bytes for the same quiz."""
        from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

        made, title = entries(quiz), title_of(quiz)
        name = f"quiz_{stable_name(title, [item.key for item in made])}"
        layouts = {
            "imsmanifest.xml": "qti-manifest.xml",
            f"{name}/{name}.xml": "qti-assessment.xml",
            f"{name}/assessment_meta.xml": "qti-settings.xml",
        }
        with ZipFile(stream, "w") as archive:
            for path, layout in layouts.items():
                archive.writestr(ZipInfo(path), rendered(layout, name=name, title=title, items=made), ZIP_DEFLATED)
