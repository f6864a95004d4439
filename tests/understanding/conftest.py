import pytest

from understanding.made_up import Language


@pytest.fixture(scope="session")
def language(tmp_path_factory):
    return Language(tmp_path_factory.mktemp("grammar"))
