from quinductor_core import Exporter, hookimpl


class Cards(Exporter):
    extensions = (".cards",)
    media_type = "text/plain"

    def write(self, quiz, stream):
        for pair in quiz.pairs:
            stream.write(f"{pair.question} :: {pair.answer}\n".encode())


@hookimpl
def register_exporters(register):
    register("cards", Cards())
