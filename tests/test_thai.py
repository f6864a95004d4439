"""The Thai pack's words and sentences, which no mark shows."""

import os
import subprocess
import sys

import pytest

from quinductor_core import Generator
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry

pytest.importorskip("quinductor_th")


@pytest.fixture(scope="module")
def segmenter():
    return make_segmenter(registry().language("th"))


@pytest.mark.parametrize(
    "words",
    [
        "โลก|โคจร|รอบ|ดวงอาทิตย์",
        "นักดาราศาสตร์|ศึกษา|การระเบิด|ของ|ดาวฤกษ์",
        "พญาแสนคำ|ทรง|สร้าง|วัด|ใน|พ.ศ.|1850",
        "ลุง|ชม|ตี|กลอง",
        "พ่อค้า|มา|จาก|ประเทศญี่ปุ่น",
        "ชาวนา|ปลูก|ข้าว|ริม|คลอง",
        "ราคา|1,200.50|บาท|(|VAT|)",
    ],
)
def test_compounds_names_and_numbers_are_whole(segmenter, words):
    assert [token.words[0] for token in segmenter.tokens(words.replace("|", ""))] == words.split("|")


@pytest.mark.parametrize(
    "sentences",
    [
        ["ชาวนาปลูกข้าว", "ชาวประมงจับปลา"],
        ["ชาวนาปลูกข้าว", "เมื่อฝนตกหนัก น้ำจะท่วมนา"],
        ["เรือหยุดวิ่ง เพราะคลื่นสูงมาก", "ดังนั้น ตลาดจึงปิด"],
        ["เมืองมีสินค้าหลายอย่าง เช่น เกลือ ผ้าฝ้าย และน้ำตาล", "พ่อค้าส่งสินค้าทางเรือ"],
        ["โรงเรียนมีครู 12 คน", "ใน พ.ศ. 2540 นางวิภา ทองดี สร้างห้องสมุด"],
        ["น้ำกลายเป็นไอ (water vapour) ในอากาศ", "ครูอธิบายว่า ไอน้ำมองไม่เห็น"],
        ["ชาวบ้านทั้งหมู่บ้านช่วยกันเก็บเงินเพื่อให้ Anna สามารถเดินทางไปเรียนต่อ"],
        ["เทศบาลสร้างถนนสายใหม่ด้วยเงินกว่า 3 พันล้านบาทจากธนาคาร"],
        ["เมืองท่าแห่งใหม่กลายเป็นศูนย์กลางของการค้า ศาสนา และศิลปะของชาวเกาะเรื่อยมาจนถึงวันนี้"],
    ],
)
def test_only_some_spaces_end_a_sentence(segmenter, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in segmenter.sentences(text)] == sentences


@pytest.mark.parametrize("text", ["", " ", "ๆ", "ั่", "เ", "(ก)", '"', "\u200b", "แต่ และ", "เมื่อ", "กขค" * 200])
def test_odd_text_loses_no_character(segmenter, text):
    kept = "".join(text.replace("\u200b", "").split())
    assert "".join(text[token.start : token.end] for token in segmenter.tokens(text)) == kept
    assert "".join("".join(text[start:end] for start, end in segmenter.sentences(text)).split()).strip("\u200b") == kept


def test_a_gap_needs_a_subject_and_no_stop():
    def statements(text):
        gaps = Generator("th").generate(text, types=["gap"], min_score=0)
        return {pair.question.replace("_____", pair.answer) for pair in gaps}

    assert statements("นอกจากนี้ ชาวบ้านปลูกข้าวโพดบนภูเขา") == {"ชาวบ้านปลูกข้าวโพดบนภูเขา"}
    assert not statements("และปลูกข้าวโพดบนภูเขา")


def test_a_further_clause_is_given_its_subject():
    text = "ดาวเสาร์เป็นดาวเคราะห์ที่อยู่ไกลจากดวงอาทิตย์ มีวงแหวนที่ประกอบด้วยน้ำแข็ง"
    gaps = Generator("th").generate(text, types=["gap"], min_score=0)
    statements = {pair.question.replace("_____", pair.answer) for pair in gaps}
    assert "ดาวเสาร์มีวงแหวนที่ประกอบด้วยน้ำแข็ง" in statements


def test_nothing_is_written_to_the_home_folder(tmp_path):
    home = tmp_path / "empty"
    home.mkdir()
    code = "from quinductor_th.segmenter import ThaiSegmenter; assert ThaiSegmenter().tokens('ข้าว')"
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"HOME": str(home)}, check=True)
    assert not list(home.iterdir())
