"""The flat SQuAD records as a Parquet table."""

from typing import BinaryIO

from quinductor_core.exporters.exporter import BulkExporter, Quiz
from quinductor_core.exporters.squad import flat_records
from quinductor_core.installing import require_extra


class Parquet(BulkExporter):
    """Needs the `parquet` extra."""

    extensions = (".parquet",)
    media_type = "application/vnd.apache.parquet"

    def check(self) -> None:
        """Look for pyarrow."""
        require_extra("parquet", "Parquet", "pyarrow")

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write one table."""
        self.check()
        import pyarrow
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(flat_records(quiz)), stream)
