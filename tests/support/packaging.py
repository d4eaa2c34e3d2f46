"""The project as its users get it: its source tree and its manual."""

import re
import shutil

from tests.support.drivers import ROOT


def copy_source(folder):
    source = folder / "source"
    for name in ("termjack", "man"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.cfg", "README.md"):
        shutil.copy(ROOT / name, source)
    return source


def manual(page):
    text = (ROOT / "man" / page).read_text()
    signs = {"-": "-", "(aq": "'", "(ti": "~", "(ga": "`", "&": "", "e": "\\"}
    return re.sub(r"\\(\(..|.)", lambda escape: signs.get(escape[1], escape[0]), text)


def section(page, title):
    return manual(page).split(f".SH {title}\n")[1].split("\n.SH ")[0]


def examples(page, title):
    return re.findall(r"^\.EX\n(.*?)\n\.EE", section(page, title), re.DOTALL | re.MULTILINE)
