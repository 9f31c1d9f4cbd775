"""Play Tivitti, against computers or with friends on one screen."""

from cardlib.widgets.play_tivitti.app import PlayTivitti

__all__ = ["PlayTivitti"]
