"""What ``play`` and ``resume`` share: making a session."""

from __future__ import annotations

from sweeper.session.options import Options
from sweeper.session.session import Session
from sweeper.ui.start import Style


def new_session(
    options: Options,
    style: Style,
    *,
    no_history: bool,
    diagnostic: bool = False,
    seed: int | None = None,
) -> Session:
    """Only a game on a terminal is stored."""
    autosave = None
    if style.interactive and not no_history:
        from sweeper.storage.autosave import Autosave
        from sweeper.storage.database import Database
        from sweeper.training.losses import cause_of_loss

        autosave = Autosave(Database(), cause_of_loss)
    return Session(
        options, interactive=style.interactive, diagnostic=diagnostic, autosave=autosave, seed=seed
    )
