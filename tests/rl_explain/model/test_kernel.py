import numpy as np
import pytest
from numba import njit
from numba.core.errors import NumbaError

from howcome.rl_explain.model.kernel import kernel


def allocating(size):
    return np.zeros(size).sum()


def test_only_a_kernel_lacks_the_runtime_that_allocates():
    assert njit(allocating)(3) == 0
    with pytest.raises(NumbaError):
        kernel(allocating)(3)
