from pathlib import Path

from quinductor_core import LanguagePack, hookimpl


@hookimpl
def register_languages(register):
    register(LanguagePack(Path(__file__).parent))
