from quinductor_core import Document, Reader, hookimpl


class Subtitles(Reader):
    extensions = (".srt",)

    def read(self, stream, source):
        lines = stream.read().decode("utf-8-sig").splitlines()
        yield Document(" ".join(line for line in lines if not line.isdigit() and "-->" not in line), source)


@hookimpl
def register_readers(register):
    register("subtitles", Subtitles())
