"""The results that these tests keep are never stale."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.drivers import ROOT
from tests.support.remembered import PACKAGE, folder_in, remembered, source_files

KEEPERS = [
    "coach.values",
    "coach.index_search",
    "game.coaching.chart_cache",
    "game.coaching.review",
]


def test_all_that_the_results_are_made_by_names_their_folder():
    imports = "".join(f"import termjack.{name}; " for name in KEEPERS)
    listing = "for n, m in sys.modules.items(): n.startswith('termjack') and print(m.__file__)"
    code = f"{imports}import sys\n{listing}"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert PACKAGE / "coach/solver.py" in (files := set(map(Path, loaded.splitlines())))
    assert files <= set(source_files())


def test_an_edit_to_the_coach_forgets_them(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    (kept := tmp_path / "kept").mkdir()
    asked = []

    def double(number):
        asked.append(number)
        return 2 * number

    def ask(number):
        return remembered(double, folder_in(kept, package))(number)

    assert [ask(1), ask(2), ask(1)] == [2, 4, 2] and asked == [1, 2]
    with (package / "coach/solver.py").open("a") as source:
        source.write("\n")
    assert ask(1) == 2 and asked == [1, 2, 1]
    assert len(list(kept.iterdir())) == 1
