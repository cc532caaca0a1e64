"""Rule text to a frozen AST with spans. The only importer of Lark.

`folding` maps typographic forms to plain ones, `lines` cuts the result into logical lines of
tokens, `recognizer` settles which words are keywords and stands in for broken lines, and Lark
then builds the tree through `builder`. `formatter` goes back to text, by `layout` and `spelling`.
"""
