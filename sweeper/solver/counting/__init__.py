"""Counting the layouts that fit a position, in four steps.

1. ``deduce`` settles the cells that one or two numbers prove.
2. ``components`` splits the constraints that are left into independent components, and packs each
   into integers.
3. ``counter`` counts each component's layouts, for each number of bombs that it may hold.
   ``one_pass`` is a short cut for small components.
4. ``combine`` joins those counts, and the interior, under the board's total of bombs.
"""
