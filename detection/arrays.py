"""Names for the array types and time units that every method uses."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
