"""Simulations run a little under `make test`, and at full length under `make test-long`."""

import pytest


def seeds(*, quick, long, batch=100):
    """Parameters that each hold a range of seeds, so that the workers share them."""
    batches = [range(first, min(first + batch, long)) for first in range(quick, long, batch)]
    first = [range(first, min(first + batch, quick)) for first in range(0, quick, batch)]
    return [
        pytest.param(each, id=f"from {each.start}", marks=marks)
        for ranges, marks in ((first, ()), (batches, pytest.mark.long))
        for each in ranges
    ]
