"""Puts a program into VR, and leaves it its own renderer and loop.

The names are those of the C++ library. Lengths are metres, angles radians and times seconds. Vectors and matrices are
NumPy arrays, and a quaternion is x, y, z, w.
"""

from . import opengl as opengl
from . import vulkan as vulkan
from ._native import *  # noqa: F403
from ._native import version_string as _version
from .values import Alias as Alias
from .values import Error as Error
from .values import ErrorCode as ErrorCode
from .values import Extent as Extent
from .values import InvalidArgument as InvalidArgument
from .values import Pair as Pair

__version__: str = _version()
