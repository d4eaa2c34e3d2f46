"""Keeping the everyday run short."""

import pytest


def first_quick(*cases):
    """All but the first case are left to --everything."""
    first, *rest = cases
    return [first, *(pytest.param(case, marks=pytest.mark.slow) for case in rest)]
