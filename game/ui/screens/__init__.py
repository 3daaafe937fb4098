"""The screens of the window, each a small state and a view of it.

A family of screens shares code through `common`, and reaches another family by `app.routes`.
"""
