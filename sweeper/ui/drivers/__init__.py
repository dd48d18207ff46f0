"""The drivers. Each can run any activity: it reads lines, and shows the replies.

The *text* driver prints each reply under the last, for a ``script`` or for lines that are ``typed``
at a plain terminal. The *JSON* driver is beside it in ``script``. The ``screen`` driver redraws in
place, and ``fullscreen`` and ``vi`` add the mouse and keys to it.
"""
