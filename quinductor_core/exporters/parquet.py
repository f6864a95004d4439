"""The flat SQuAD records as a Parquet table."""

from importlib.util import find_spec
from typing import BinaryIO

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.exporter import BulkExporter, Quiz
from quinductor_core.exporters.squad import flat_records
from quinductor_core.installing import install_command


class Parquet(BulkExporter):
    """Needs the `parquet` extra."""

    extensions = (".parquet",)
    media_type = "application/vnd.apache.parquet"

    def check(self) -> None:
        """Look for pyarrow."""
        if find_spec("pyarrow") is None:
            raise QuinductorError(f"Parquet needs pyarrow. Run: {install_command(extra='parquet')}")

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write one table."""
        self.check()
        import pyarrow
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(flat_records(quiz)), stream)
