"""Deleting a tree of Qt objects together with what their Python sides hold."""

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, QTimer


def delete_later(root: QObject) -> None:
    _drop_attributes_once_deleted(root)
    root.deleteLater()


def delete_now(root: QObject) -> None:
    _drop_attributes_once_deleted(root)
    shiboken6.delete(root)


def _drop_attributes_once_deleted(root: QObject) -> None:
    """The objects refer to each other, so a closed project would stay in memory until a full garbage collection.

    That is rare here, since it freezes the window.
    """
    attributes = [vars(each) for each in (root, *root.findChildren(QObject))]

    def drop() -> None:
        while attributes:
            attributes.pop().clear()

    # The children are still alive when their parent says that it is destroyed.
    root.destroyed.connect(lambda: QTimer.singleShot(0, QCoreApplication.instance(), drop))
