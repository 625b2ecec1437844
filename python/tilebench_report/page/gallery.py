"""The pictures on the page: a few on show, and all of them ready for the rows that are opened."""

from .. import text
from ..analysis.study import Study
from ..pictures.album import MOST_PICTURES, Album
from .markup import data_block, escape, notes

_MOST_ON_SHOW = 12


def _figure(name: str, picture: tuple[str, str]) -> str:
    return (
        f'<figure class="picture"><div class="board">{picture[0]}</div>'
        f"<figcaption><b>{escape(name)}</b>{picture[1]}</figcaption></figure>"
    )


def _why_missing(study: Study) -> str:
    if len(study.outcomes.instances) > MOST_PICTURES:
        return f"A page holds up to {MOST_PICTURES} pictures."
    return (
        "The results hold no picture, and the suite's files were not found unchanged, or there was no time "
        "left to draw from them. --suite CONFIG says where they are."
    )


def left_out(study: Study, album: Album) -> list[str]:
    names = [name for name in study.outcomes.instances.instance if name not in album.pictures]
    if not names:
        return []
    sentences = [
        f"No picture for {len(names):,} of {text.plural(len(study.outcomes.instances), 'instance')}."
    ]
    if album.too_large:
        sentences.append(f"Too large for the page: {text.listing(album.too_large)}.")
    if len(names) > len(album.too_large):
        sentences += [_why_missing(study), f"To draw one: {album.command} NAME"]
    return sentences


def gallery(study: Study, album: Album) -> str:
    first = set(list(album.pictures)[:_MOST_ON_SHOW])
    shown = [name for name in study.outcomes.instances.instance if name in first]
    figures = "".join(_figure(name, album.pictures[name]) for name in shown)
    templates = "".join(
        f'<template data-instance="{escape(name)}">{_figure(name, picture)}</template>'
        for name, picture in album.pictures.items()
    )
    missing = {
        "why": _why_missing(study),
        "command": text.printable(album.command),
        "tooLarge": list(map(text.printable, album.too_large)),
    }
    hint = ["Open a row of Instances or Runs for its own picture."] * bool(album.pictures)
    return (
        f'<div class="gallery">{figures}</div>{notes(hint + left_out(study, album))}'
        f'{templates}<div id="no-picture">{data_block(missing)}</div>'
    )
