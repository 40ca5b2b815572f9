"""The Jinja settings of every HTML page that claimtest writes."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def template_environment(folder: Path) -> Environment:
    """For the templates in `folder`. All text is escaped, and an unknown name is an error."""
    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Folding constants adds an eighth to the time to compile, and these templates have few.
        optimized=False,
    )
