"""A device of Vergence's own, for a program that shows pictures and has no renderer."""

from ._native import VulkanDevice

Device = VulkanDevice
