"""What the coach works out for the repository, in the background and once the shelf is in view."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING

from termjack.game.game import Game
from termjack.modes.shift.build import Build
from termjack.modes.shift.night import Night
from termjack.modes.shift.repository import Ware
from termjack.signals import interruptible

if TYPE_CHECKING:
    from termjack.modes.shift.coach.fit import Fit, Preview


class Estimates:
    """None is known until it has begun, so that its threads cannot delay the first frame."""

    def __init__(self, game: Game, night: Night) -> None:
        self._worker, self._night = game.worker, night
        self.has_begun = False
        self._fits: dict[tuple[Build, tuple[str, ...]], Future[dict[str, Fit]]] = {}
        self._previews: dict[Build, Future[Preview]] = {}

    def fits(self, wares: Sequence[Ware]) -> "dict[str, Fit]":
        """Of the filters on sale, by name. In a full pipeline, each takes the place of the last."""
        night = self._night
        builds = {
            ware.name: ware.ways[-1].build if ware.ways else night.build
            for ware in wares
            if ware.stage and not ware.is_sold
        }
        terms, key = (night.usual, night.house, night.hour), (night.build, tuple(builds))

        def work() -> "dict[str, Fit]":
            from termjack.modes.shift.coach.fit import fit_of

            return {name: fit_of(build, name, *terms) for name, build in builds.items()}

        if self.has_begun and key not in self._fits:
            self._fits[key] = self._worker.for_page(work)
        job = self._fits.get(key)
        return job.result() if job and job.done() else {}

    def preview(self, build: Build) -> "Preview | None":
        night = self._night
        usual, daemon, need = night.usual, (night.house, night.hour, night.quota), night.need
        after = night.house_after, night.hour + 1, night.quota_after

        def work() -> "Preview":
            from termjack.modes.shift.coach.builds import Yardstick
            from termjack.modes.shift.coach.fit import preview

            return preview(build, usual, Yardstick(*daemon), need, Yardstick(*after))

        if self.has_begun and build not in self._previews:
            self._previews[build] = self._worker.soon(work)
        job = self._previews.get(build)
        return job.result() if job and job.done() else None

    def wait(self, seconds: float | None = None) -> None:
        """For all that has been asked for."""
        with interruptible():
            wait([*self._fits.values()], seconds)
            wait([*self._previews.values()], seconds)
