"""YAML trees of files that have been read before, which spares even importing the parser."""

from rulewright.caching.memory import remembered
from rulewright.packs import yaml_tree

read_yaml = remembered(yaml_tree.read_yaml, on_disk=True)
