"""Catalogues that are only looked at, and so can be shared. To change one, use `po.read_po`."""

from rulewright.caching.memory import remembered
from rulewright.translation import po

read_po = remembered(po.read_po)
