"""What an editor asks about rules, as plain values. It knows no protocol, thread or disk.

`service.Editor` answers every question about one pack.
For a name, `cursor` runs the checker up to it, `names` lists what may stand there, and `meanings`
describes each. Completion, hover and definitions all read that one list.
"""
