"""Which tool a Markdown file is for. Markup that hides text counts only in its own dialect."""

from dataclasses import dataclass

from howcome.explainer.formats.source import Source

VAULT_SETTINGS = ".obsidian"

_SITE_SETTINGS = (
    "_config.yml",
    "hugo.toml",
    "hugo.yaml",
    "config.toml",
    "book.toml",
    "mkdocs.yml",
)


@dataclass(frozen=True)
class Dialect:
    """`is_site` says that a generator fills in template tags, and `is_plain` that nothing does."""

    is_vault: bool = False
    is_site: bool = False
    is_mdx: bool = False
    is_plain: bool = False


def dialect_of(source: Source, *, has_front_matter: bool) -> Dialect:
    """Tell the dialect by the suffix, the front matter and the settings around the file."""
    suffix, folders = source.path.suffix.lower(), source.path.absolute().parents
    has_settings = any((source.root / name).exists() for name in _SITE_SETTINGS)
    is_vault = suffix == ".md" and any((folder / VAULT_SETTINGS).is_dir() for folder in folders)
    return Dialect(
        is_vault=is_vault,
        is_site=has_settings or (has_front_matter and not is_vault and suffix != ".rmd"),
        is_mdx=suffix == ".mdx",
    )
