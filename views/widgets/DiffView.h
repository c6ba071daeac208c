#pragma once

class QPlainTextEdit;

namespace benchtrail {

/// Installs a highlighter that colours added and removed lines.
void highlightDiff(QPlainTextEdit *view);

} // namespace benchtrail
