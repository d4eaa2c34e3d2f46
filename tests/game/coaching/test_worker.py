"""The coach's threads."""

from concurrent.futures import wait

from termjack.game.coaching.worker import Worker
from tests.support.drivers import PATIENCE


def test_a_pages_work_can_wait_for_the_first_frame_while_other_work_goes_on():
    worker = Worker()
    worker.hold_pages()
    page = worker.for_page(lambda: "page")
    assert worker.soon(lambda: "hint").result(PATIENCE) == "hint"
    assert not wait([page], 0.05).done
    worker.release_pages()
    assert page.result(PATIENCE) == "page"
