"""Deleting a tree of Qt objects together with what their Python sides hold."""

from PySide6.QtCore import QObject, QTimer


def delete_later(root: QObject) -> None:
    """As `deleteLater`, and frees what the tree holds too."""
    drop_attributes_once_deleted(root)
    root.deleteLater()


def drop_attributes_once_deleted(root: QObject) -> None:
    """Have the Python attributes of a tree of objects dropped when it is deleted.

    They refer to each other, so a closed project would stay in memory until a full garbage collection. That is rare
    here, since it freezes the window.
    """
    attributes = [vars(each) for each in (root, *root.findChildren(QObject))]

    def drop() -> None:
        while attributes:
            attributes.pop().clear()

    # The children are still alive when their parent says that it is destroyed.
    root.destroyed.connect(lambda: QTimer.singleShot(0, drop))
