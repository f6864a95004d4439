"""From a caller's arguments to a pack, its settings and its model."""

from quinductor_core import config
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.packs.model import Model, read_info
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


def model_for(pack: LanguagePack, settings: config.Settings) -> Model:
    """Load the model that the settings name, or else the pack's."""
    folder = settings.model
    if folder is None:
        method = settings.method or pack.manifest.default_method
        if not pack.models:
            raise QuinductorError(
                f"The '{pack.code}' pack has no model. Run `quinductor pack build` in its source folder."
            )
        if method not in pack.models:
            raise UsageError(f"The '{pack.code}' pack has no method '{method}'. {suggest(method, pack.models)}")
        folder = pack.models[method]
    model = Model(folder)
    info = model.info
    if info.language != pack.code:
        raise UsageError(
            f"The model {folder} is for '{info.language}', not '{pack.code}'. Pass --lang {info.language}."
        )
    if settings.method not in (None, info.method):
        raise UsageError(f"The model {folder} uses the method '{info.method}'. Leave out --method, or change --model.")
    return model
