"""Reference implementations of the bundled papers, and the measurements on them."""
