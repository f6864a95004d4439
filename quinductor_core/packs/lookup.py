"""From a caller's arguments to a pack and its settings."""

from quinductor_core import config
from quinductor_core.packs.model import read_info
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry


def stated_pack(language: str | None, **arguments: object) -> LanguagePack | None:
    """Find the pack that the arguments or the settings name, if they do. A model folder knows its own language."""
    code, settings = config.resolve(language, **arguments)
    if code is None and settings.model is not None:
        code = read_info(settings.model).language
    return None if code is None else registry().language(code)


def pack_and_settings(language: str | LanguagePack | None, **arguments: object) -> tuple[LanguagePack, config.Settings]:
    """Find the pack and the settings for some arguments. If nothing names a language, it is the default one."""
    pack = language if isinstance(language, LanguagePack) else stated_pack(language, **arguments)
    pack = pack or registry().language(None)
    return pack, config.resolve(pack.code, **arguments)[1]
