"""Examples are recorded, so that a server or a static site shows them without these large libraries."""

import subprocess
import sys

from tests.servers import ROOT

PROGRAM = """
import sys
from fastapi.testclient import TestClient
from app.settings import Settings
from app.web.application import create_app

with TestClient(create_app(Settings(data_dir=sys.argv[1], offline=True))) as client:
    for path in sys.argv[2:]:
        for language in ("en", "zh-Hant"):
            page = client.get(path, headers={"accept-language": language})
            assert page.status_code == 200 and 'class="problem' not in page.text, path
print({"numpy", "rjieba", "pypinyin"} & {*sys.modules})
"""
PATHS = ("/model", "/lessons/text-without-spaces", "/present/text-without-spaces", "/segmentation?segment=1")


def test_the_model_and_the_chinese_examples_open_without_numpy_jieba_or_pinyin(tmp_path):
    command = [sys.executable, "-c", PROGRAM, tmp_path, *PATHS]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.stdout == "set()\n", done.stderr
