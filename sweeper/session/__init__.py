"""What a typed line does. A *sitting* hands each line to its current *activity*, for a *reply*."""
