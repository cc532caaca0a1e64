"""Rule text to a frozen AST with spans. The only importer of Lark.

`normalize` maps typographic forms to plain ones, `lines` cuts the result into logical lines of
tokens, `recovery` settles which words are keywords and stands in for broken lines, and `grammar`
then builds the tree through `builder`. `formatter` goes back to text, by `layout` and `spelling`.

A new statement needs its rule in `grammar/rules.lark`, a node in `ast` that is one of `Stmt`, and a
line of `builder` named for the rule. tests/syntax/test_grammar.py names any that is missing.
"""
