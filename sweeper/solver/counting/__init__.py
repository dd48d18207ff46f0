"""Counting the layouts that fit some constraints, in four steps. Nothing here knows of a grid.

1. ``rules`` settles the cells that one or two constraints prove.
2. ``components`` splits the constraints that are left into independent components, and packs each
   into integers.
3. ``counter`` counts each component's layouts, for each number of bombs that it may hold.
   ``one_pass`` is a short cut for small components.
4. ``combine`` joins those counts, and the interior, under the board's total of bombs.
"""
