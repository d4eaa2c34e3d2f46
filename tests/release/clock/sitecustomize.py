"""With this folder on PYTHONPATH, a Python's date and time stand still at STOPPED_CLOCK."""

import datetime
import os
import time

_NOW, _Date = float(os.environ["STOPPED_CLOCK"]), datetime.date


class _StoppedDate(_Date):
    @classmethod
    def today(cls):
        return _Date.fromtimestamp(_NOW)


time.time = lambda: _NOW
datetime.date = _StoppedDate
