"""Real Tesseract on pictures of other scripts, and on files that a renderer would refuse."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

import pdflayout
from decoding import deflated
from minipdf import document, text

CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
THAI = Path("/usr/share/fonts/truetype/tlwg/Loma.ttf")
pytestmark = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the tesseract program")


def recognised(placed, face, language):
    if not face.exists() or language not in subprocess.getoutput("tesseract --list-langs").split():
        pytest.skip(f"needs {face.name} and Tesseract's {language}")
    picture = Image.new("L", (1500, 1000), 255)
    for x, y, words in placed:
        ImageDraw.Draw(picture).text((x, y), words, font=ImageFont.truetype(str(face), 44))
    image = deflated(
        picture.tobytes(),
        "/Subtype /Image /Width 1500 /Height 1000 /ColorSpace /DeviceGray /BitsPerComponent 8",
    )
    source = document(
        ["360 0 0 240 0 0 cm /I Do"],
        page_entries="/MediaBox [0 0 360 240]",
        resources="/XObject << /I 4 0 R >>",
        objects={4: image},
    )
    return pdflayout.extract_text(source, "flow", ocr=True, ocr_language=language)


def test_korean_words_stay_whole():
    printed = ["우리는 오늘 아침에 학교에 갔습니다.", "친구들과 함께 점심을 먹었습니다."]
    words = recognised([(100, 100 + 80 * at, line) for at, line in enumerate(printed)], CJK, "kor").split()
    assert {"우리는", "학교에", "친구들과", "점심을"} <= set(words)


def test_thai_words_stay_whole():
    printed = ["ประเทศไทยมีประชากรมาก", "การเดินทางโดยรถไฟสะดวก"]
    found = recognised([(100, 100 + 90 * at, line) for at, line in enumerate(printed)], THAI, "tha")
    assert all(word in found for word in ("ประเทศไทย", "รถไฟ"))


def test_vertical_japanese_is_read_from_the_right():
    printed = [
        "朝早く港に着いた船から漁師たちが",
        "大きな箱を次々と運び出していた",
        "市場の前には長い列ができていた",
    ]
    placed = [
        (1200 - 80 * n, 80 + 46 * at, char) for n, line in enumerate(printed) for at, char in enumerate(line)
    ]
    found = recognised(placed, CJK, "jpn_vert")
    assert -1 < found.find("港に着いた") < found.find("大きな箱") < found.find("市場の前")


def test_every_page_is_recognised_although_the_count_of_pages_is_wrong():
    source = document([text(72, 100, f"Harbour dues for the {side} quay", 16) for side in ("north", "south")])
    with pdflayout.open(source.replace(b"/Count 2", b"/Count 1"), ocr_all=True) as opened:
        page = opened.pages[1]
        assert (page.recognised, page.text().strip()) == (True, "Harbour dues for the south quay")
