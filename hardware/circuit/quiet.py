"""Imports SKiDL without its side effects."""

import contextlib
import io
import logging
import tempfile

__all__ = ["skidl"]

_logger_class = logging.getLoggerClass()

# On import it opens log files in the working folder, and warns that KiCad's libraries are missing.
with (
    tempfile.TemporaryDirectory() as _scratch,
    contextlib.chdir(_scratch),
    contextlib.redirect_stderr(io.StringIO()),
):
    import skidl

    skidl.logger.stop_log_file_output()

logging.setLoggerClass(_logger_class)
