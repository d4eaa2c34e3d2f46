"""The results that these tests keep are never stale."""

import shutil

from tests.support.remembered import PACKAGE, folder_in, remembered


def test_an_edit_to_anything_that_the_coach_imports_forgets_them(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "termjack")
    (kept := tmp_path / "kept").mkdir()
    asked = []

    def double(number):
        asked.append(number)
        return 2 * number

    def ask(*numbers):
        return list(map(remembered(double, folder_in(kept, package)), numbers))

    assert ask(1, 2) == [2, 4] and ask(1) == [2] and asked == [1, 2]
    with (package / "engine/cards.py").open("a") as source:
        source.write("\n")
    assert ask(1) == [2] and asked == [1, 2, 1]
    assert len(list(kept.iterdir())) == 1
