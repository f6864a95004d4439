"""From a caller's arguments to a pack and its settings."""

from quinductor_core import config
from quinductor_core.packs.model import read_info
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry


def choose(language: str | LanguagePack | None, **arguments: object) -> tuple[LanguagePack, config.Settings]:
    """Find the pack and the settings for some arguments. A model folder knows its own language."""
    if isinstance(language, LanguagePack):
        return language, config.resolve(language.code, **arguments)[1]
    code, settings = config.resolve(language, **arguments)
    if code is None and settings.model is not None:
        code = read_info(settings.model).language
    pack = registry().language(code)
    return pack, config.resolve(pack.code, **arguments)[1]
