"""The base of every error that bad input raises."""


def N_(message: str) -> str:
    """Mark a sentence for the catalogs; it is translated when it is shown."""
    return message


class InputError(ValueError):
    """Bad input, with its cause.

    The sentence and its details stay apart, so that `locale.explain` can say it in any language.
    """

    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template)
        self.template = template
        self.details = details

    def __str__(self) -> str:
        return self.template.format(**self.details)
