"""Translations: PO files, holding them to their source, updating them, and choosing among them.

A translation is only ever a template for a message that the source has, over the values that the
source gives it. So it cannot change a rule.
"""
