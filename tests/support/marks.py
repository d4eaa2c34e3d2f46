"""Keeping the everyday run short."""

import pytest
from hypothesis import settings


def first_quick(*cases):
    """All but the first case are left to --everything."""
    first, *rest = cases
    return [first, *(pytest.param(case, marks=pytest.mark.slow) for case in rest)]


def few_quick(cases, *quick):
    """All but these cases are left to --everything."""
    assert all(case in cases for case in quick)
    return [case if case in quick else slow(case) for case in cases]


def slow(*values):
    """One case of several arguments, which is left to --everything."""
    return pytest.param(*values, marks=pytest.mark.slow)


def examples(count):
    """So many with --everything. The everyday run cuts them as it does Hypothesis's usual 100."""
    return settings(max_examples=count * settings().max_examples // 100)
