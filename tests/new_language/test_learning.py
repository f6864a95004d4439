"""What `pack build` learns from a few examples, and what it says of them. All the sentences are model-written."""

from pathlib import Path

import pytest

from quinductor_core import Generator, LanguagePack
from quinductor_core.packs import words
from quinductor_core.storage.schemas import read_table

SPANISH = """\
Marta Ruiz fundó la escuela.,¿Quién fundó la escuela?,Marta Ruiz
El profesor escribió la carta.,¿Quién escribió la carta?,El profesor
El médico abrió la puerta.,¿Quién abrió la puerta?,El médico
Los soldados quemaron el puente.,¿Quién quemó el puente?,Los soldados
La empresa fabrica motores.,¿Qué fabrica la empresa?,motores
El poeta murió en 1931.,¿Cuándo murió el poeta?,en 1931
El poeta murió en Madrid.,¿Dónde murió el poeta?,en Madrid
La fábrica cerró porque el dueño murió.,¿Por qué cerró la fábrica?,porque el dueño murió
"""
INDONESIAN = """\
Guru itu menulis surat.,Siapa menulis surat?,Guru itu
Petani menanam padi.,Petani menanam apa?,padi
Nelayan membeli kapal.,Nelayan membeli apa?,kapal
Presiden tinggal di Jakarta.,Presiden tinggal di mana?,di Jakarta
Dokter bekerja di Bandung.,Dokter bekerja di mana?,di Bandung
Petani membeli tiga sapi.,Petani membeli berapa sapi?,tiga
Petani pindah karena sungai meluap.,Mengapa petani pindah?,karena sungai meluap
"""


@pytest.fixture
def build(cli):
    def build(code, rows):
        Path("rows.csv").write_text(f"context,question,answer\n{rows}", encoding="utf-8")
        assert cli("pack", "new", code, "--examples", "rows.csv", "-o", "pack").status == 0
        result = cli("pack", "build", "pack", "--method", "clause")
        assert result.status == 0, result.err
        return result

    return build


def asks(code, text, answer):
    pairs = Generator(LanguagePack(f"pack/quinductor_{code}")).generate(text, answer=answer)
    return next((pair.question for pair in pairs if pair.answer == answer), None)


def test_question_words_kinds_and_agreement_are_learnt(build):
    result = build("es", SPANISH)
    grammar = read_table(Path("pack/quinductor_es/grammar.toml"))
    assert (grammar["words"]["interrogative"], grammar["in_place"]) == ("cuándo dónde quién qué", False)
    assert "Nothing teaches how to ask: what does something; what something is; how many." in result.out
    assert asks("es", "El pintor nació en Sevilla.", "en Sevilla") == "¿Dónde nació el pintor?"
    assert asks("es", "El pintor nació en 1850.", "en 1850") == "¿Cuándo nació el pintor?"
    assert asks("es", "Los obreros tomaron la ciudad.", "Los obreros") == "¿Quién tomó la ciudad?"
    assert asks("es", "El rey huyó porque el pueblo protestó.", "porque el pueblo protestó") == "¿Por qué huyó el rey?"


def test_questions_in_place_with_a_fronted_why(build):
    assert "stand where their answers stood" in build("id", INDONESIAN).err
    assert asks("id", "Raja tinggal di Surabaya.", "di Surabaya") == "Raja tinggal di mana?"
    assert asks("id", "Guru membeli lima buku.", "lima") == "Guru membeli berapa buku?"
    assert asks("id", "Warga pergi karena gunung meletus.", "karena gunung meletus") == "Mengapa warga pergi?"


def test_each_lost_seed_is_named_and_teaches_nothing(build):
    misleading = """\
La tormenta rompió el tejado.,¿Quién rompió el tejado?,La tormenta
El niño compró un libro nuevo.,¿Qué compró el niño?,un libro
Llueve.,¿Qué pasa?,nieve
"""
    lines = build("es", SPANISH + misleading).out.splitlines()
    assert "clause: Used 8 of 11 examples" in lines[0]
    assert [line.strip() for line in lines if line.startswith("  ¿")] == [
        "¿Qué pasa?  (the answer is not in the context)",
        "¿Quién rompió el tejado?  (the parser takes the answer for a thing, and 'quién' mostly asks for a person)",
        "¿Qué compró el niño?  (the parser takes the answer to be 'un libro nuevo')",
    ]
    assert asks("es", "El fuego destruyó la iglesia.", "El fuego") is None


def test_a_verb_that_needs_no_change_is_kept_beside_one_that_does(build):
    # The second is made up. It changes a singular verb, as a feminine subject does where the parser shows no gender.
    rows = "El médico abre la puerta.,¿Quién abre la puerta?,El médico\n"
    rows += "El cura cantaba la misa.,¿Quién cantabas la misa?,El cura\n"
    build("es", SPANISH + rows)
    assert asks("es", "El pintor vendió el cuadro.", "El pintor") == "¿Quién vendió el cuadro?"


def test_a_grammar_without_its_line_is_left_alone(build, cli):
    build("es", SPANISH)
    path = Path("pack/quinductor_es/grammar.toml")
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    frozen = "".join(line for line in lines if "rewrites all below" not in line).replace("cuándo ", "cuál cuándo ")
    path.write_text(frozen, encoding="utf-8")
    assert cli("pack", "build", "pack", "--method", "clause").status == 0
    assert path.read_text(encoding="utf-8") == frozen


def test_the_check_lists_what_is_still_english(build, cli):
    build("es", SPANISH)
    assert "to do   words/items.toml lacks true, false, both" in (before := cli("pack", "check", "pack").out)
    assert "survey.toml is still the English" in before
    path = Path("pack/quinductor_es/words/items.toml")
    path.write_text(path.read_text(encoding="utf-8").replace("\n# ", "\n"), encoding="utf-8")
    words._read.cache_clear()
    assert "items.toml" not in cli("pack", "check", "pack").out
