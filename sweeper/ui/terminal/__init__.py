"""What the front ends on a terminal share: the loop, the command line and the viewport."""
